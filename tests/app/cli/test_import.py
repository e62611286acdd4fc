import json
import os

from click.testing import CliRunner

from app.cli import main


def run(tmp_path, text, *options):
    (tmp_path / "bank.txt").write_text(text, encoding="utf-8")
    command = ["import", str(tmp_path / "bank.txt"), "--into", str(tmp_path / "new/course")]
    return CliRunner().invoke(main, [*command, *options])


def test_the_report_names_each_skipped_question_by_its_line(tmp_path):
    bank = 'One {T}\n\nTwo {~a ~b}\n\n[html]<img src="gone.png"> {F}'
    result = run(tmp_path, bank, "--json")
    skipped = [{"line": 3, "reason": "no answer is marked as right"}]
    assert (result.exit_code, json.loads(result.stdout)) == (0, {"imported": 2, "skipped": skipped})
    assert "bank.txt:5: note: the image gone.png" in result.stderr
    assert (tmp_path / "new/course/bank/lesson.md").exists()


def test_importing_nothing_is_a_failure(tmp_path):
    result = run(tmp_path, "Two {~a ~b}")
    assert result.exit_code == 1
    assert "bank.txt:1: skipped: no answer" in result.stdout


def test_a_file_name_in_another_encoding_is_no_obstacle(tmp_path):
    bank = tmp_path / os.fsdecode("Größe.gift".encode("cp1252"))
    bank.write_text("Two? {T}", encoding="utf-8")
    result = CliRunner().invoke(main, ["import", str(bank), "--into", str(tmp_path / "course")])
    assert result.exit_code == 0, result.output

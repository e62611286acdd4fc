from dataclasses import dataclass
from textwrap import dedent

import pytest

from exercises.importers.lesson import Report, import_bank
from exercises.loader import load_course
from graders.text import pick


@dataclass
class Imported:
    report: Report
    tasks: list
    sandbox: object

    @property
    def skipped(self):
        return [(remark.line, remark.reason) for remark in self.report.skipped]

    @property
    def task(self):
        assert self.skipped == []
        [task] = self.tasks
        return task

    def scores(self, *answers):
        verdicts = [self.task.question.grade(answer, self.sandbox) for answer in answers]
        return [round(verdict.score, 3) for verdict in verdicts]

    def feedback(self, answer):
        verdict = self.task.question.grade(answer, self.sandbox)
        return pick(
            verdict.mistake.explanation if verdict.mistake else verdict.checks[0].message, "en"
        )


@pytest.fixture
def bank(tmp_path, sandbox):
    """Imports a bank, given as text or bytes, and loads the lesson that it becomes."""

    def bank(source, name="bank"):
        data = dedent(source).removeprefix("\n").encode() if isinstance(source, str) else source
        report = import_bank(data, name, tmp_path / "course", sandbox)
        lessons = load_course(tmp_path / "course").lessons if report.lesson else {}
        return Imported(report, lessons[report.lesson.name].tasks if lessons else [], sandbox)

    return bank


@pytest.fixture
def xml(bank):
    """Imports one question of Moodle XML."""

    def xml(kind, rest="", text="Which?"):
        stem = f'<questiontext format="html"><text><![CDATA[{text}]]></text></questiontext>'
        return bank(f'<quiz>\n<question type="{kind}">{stem}{rest}</question></quiz>'.encode())

    return xml

import pytest

from exercises.checker.course import check_course
from exercises.errors import CourseError
from exercises.figures.sources import lesson_figure, model_figure
from exercises.loader import BUNDLED, load_course, load_task
from exercises.pages import render_lesson
from tests.manual import ROOT, blocks

MANUAL = ROOT / "docs/authoring.md"
[GROWTH] = [block.text for block in blocks("authoring") if block.file.endswith("growth.toml")]
[MODEL] = [block.text for block in blocks("reference") if block.language == "toml"]
PLOT = 'caption = "c"\n[[plot]]\nx.range = [0, 1]\ny.range = [0, 1]\n[[plot.mark]]\n'


def figures(lesson, language, sandbox):
    sections = render_lesson(lesson, language, sandbox).sections
    slots = [block for section in sections for block in section.blocks if block.kind == "figure"]
    return {slot.name: lesson_figure(lesson, slot, language, sandbox) for slot in slots}


def frame(figure, **setting):
    index = 0
    for control in figure.drawing["controls"]:
        index = index * len(control["values"]) + control["values"].index(setting[control["name"]])
    return figure.drawing["frames"][index]


def marks(figure, **setting):
    return [figure.drawing["values"][index] for index in frame(figure, **setting)["plots"][0]]


@pytest.fixture
def draw(tmp_path, sandbox):
    def draw(toml, text="::figure it", language="en"):
        (tmp_path / "lesson" / "figures").mkdir(parents=True, exist_ok=True)
        (tmp_path / "lesson" / "lesson.md").write_text(text, encoding="utf-8")
        (tmp_path / "lesson" / "figures" / "it.toml").write_text(toml, encoding="utf-8")
        [figure] = figures(load_course(tmp_path).lessons["lesson"], language, sandbox).values()
        return figure

    return draw


@pytest.fixture
def task(tmp_path):
    folder = tmp_path / "lesson" / "steps"
    folder.mkdir(parents=True)
    (folder / "task.toml").write_text('kind = "code"\n[[check]]\ncalls = "steps(3)"', "utf-8")
    (folder / "solution.py").write_text("def steps(n):\n    return 2 * n", "utf-8")
    (folder / "figure.toml").write_text(MODEL, "utf-8")
    return load_task(folder)


def test_the_manuals_figure_has_a_frame_for_each_setting(draw):
    figure = draw(GROWTH, language="de")
    assert figure.caption == "Drag the line. At 4 %, savings double in 17,7 years."
    assert frame(figure, rate=8)["readouts"] == ["9,0"]
    curve, rule = marks(figure, rate=2)
    assert curve["points"][-1] == [40, 220.8]
    assert rule == {"points": [[35.003, 0]], "label": "doubled"}


def test_a_figure_sees_the_listings_above_it_and_not_those_below(draw):
    text = "```python hidden\nh = 0.25\n```\n::figure it\n```python\nh = 0.75\n```"
    assert marks(draw(PLOT + 'hline = "h"', text))[0]["points"] == [[0, 0.25]]


def test_one_setting_leaves_no_trace_in_the_next(draw):
    head = 'setup = "n = 0"\neach = "n = n + step"\nsteps = ["{{ n }}", "{{ n }}", "{{ n }}"]\n'
    figure = draw(head + PLOT + 'vline = "n"\nwhen = "step > 1"')
    assert figure.steps == ["1", "2", "3"]
    assert marks(figure, step=1) == [None]
    assert marks(figure, step=3)[0]["points"] == [[3, 0]]


def test_points_that_are_no_numbers_are_left_out(draw):
    figure = draw(PLOT + """line = '[(0, float("nan")), (1, 1), (float("inf"), 0)]'""")
    assert marks(figure)[0]["points"] == [[1, 1]]


@pytest.mark.parametrize(
    ("toml", "line", "cause"),
    [
        (PLOT + 'dots = "[]"\n[[plot.mark]]\ndots = "nothing"', 7, "NameError"),
        (PLOT + 'dots = "[1, 2]"', 5, "TypeError"),
        (PLOT + 'dots = "[(0, 0)] * 5000"', 5, "at most 2000 points"),
        (PLOT + 'dots = "[]"\nline = "[]"', 5, "exactly one of"),
        (PLOT + 'dots = "[]"\ncolor = "red"', 7, 'did you mean "colour"'),
        (PLOT + 'vline = "1"\ndrag = "t"', 1, "names no slider"),
        (PLOT + f'vline = "len(open({str(MANUAL.as_posix())!r}).read())"', 5, "Error"),
        ('\neach = "1 / 0"\n' + PLOT + 'dots = "[]"', 2, "ZeroDivisionError"),
        (PLOT + 'dots = "[]"\n[[control]]\nname="t"\nlabel="t"\nrange=[0, 1e9, 1]', 7, "500"),
    ],
)
def test_a_fault_in_a_figure_is_named_with_its_line(draw, toml, line, cause):
    error = draw(toml)
    assert isinstance(error, CourseError)
    assert (error.file.name, error.line) == ("it.toml", line)
    assert cause in error.cause


def test_checking_a_course_finds_missing_and_broken_figures(task, tmp_path, sandbox):
    (tmp_path / "lesson" / "lesson.md").write_text("::figure gone", "utf-8")
    (task.folder / "figure.toml").write_text(MODEL.replace('"yours"', '"theirs"', 1), "utf-8")
    found = [error for part in check_course(load_course(tmp_path), sandbox) for error in part]
    assert {"gone.toml", "figure.toml"} <= {error.file.name for error in found}


def test_the_learners_model_is_drawn_beside_the_expected_one(task, sandbox):
    figure = model_figure(task, "def steps(n):\n    return n\n1 / 0", "en", sandbox)
    expected, yours = marks(figure)
    assert (expected["points"][-1], yours["points"][-1]) == ([29, 58], [29, 29])


@pytest.mark.parametrize("body", ["pass", "return 'text'", "return 'x' * 10**5", "return expected"])
def test_a_model_that_cannot_be_drawn_gives_no_figure(task, sandbox, body):
    assert model_figure(task, f"def steps(n):\n    {body}", "en", sandbox) is None


def test_the_bundled_figures_show_the_lessons_numbers(sandbox):
    shown = figures(load_course(BUNDLED).lessons["logistic-regression"], "en", sandbox)
    assert frame(shown["epochs"], epochs=100)["readouts"] == ["0.3899", "0.5246", "-1.4580"]
    assert frame(shown["outlier"], added=False)["readouts"] == ["3.75", "2 of 8", "3.13", "1 of 8"]
    assert frame(shown["outlier"], added=True)["readouts"] == ["7.31", "5 of 9", "3.13", "1 of 9"]
    errors = [frame(shown["threshold"], threshold=t)["readouts"] for t in (0.3, 0.5, 0.7, 0.9)]
    assert errors == [[f"{m} of 8", f"{b} of 12"] for m, b in [(1, 2), (1, 1), (2, 0), (3, 0)]]
    steps = shown["eight-steps"].steps
    assert len(steps) == 8
    assert "1.24" in steps[1]
    assert "3.13" in steps[2]

import pytest

from exercises.checker.course import check_course
from exercises.checker.findings import CourseWarning
from exercises.loader import load_course

CHECKS = """
[[check]]
calls = ["double(3)", "double(0)"]
[[check]]
calls = ["double(-5)"]
hidden = true
"""
CODE = 'kind = "code"' + CHECKS
SOLUTION = "def double(x):\n    return 2 * x\n"
TRIPLE = SOLUTION.replace("2", "3")
SOUND = {"lesson.md": "# A\n", "t/task.toml": CODE, "t/solution.py": SOLUTION}
BOTH = {"lesson.en.md": "# A\n## One\n", "lesson.de.md": "# A\n## Eins\n"}
NUMBER = 'kind = "number"\nanswer = 5\ntolerance = 1\n'
PREDICT = {"u/task.toml": 'kind = "predict"', "u/listing.py": "n = 2\nprint(6 // n)\n"}
LISTING = "# A\n```python\nw = 2 / 3\nprint(w)\n```\n"


def choice(right, wrong):
    return (
        f'kind = "choice"\n[[option]]\ntext = "{wrong}"\n[[option]]\nright = true\ntext = "{right}"'
    )


def variants(values):
    return PREDICT | {"u/variants.py": f"def variant(rng):\n    return {values}\n"}


@pytest.fixture
def findings(write, sandbox, monkeypatch):
    monkeypatch.setattr("exercises.checker.answers.VARIANTS", 10)

    def findings(files):
        folder = write({f"a/{name}": text for name, text in (SOUND | files).items()})
        return [
            f"{'warning' if isinstance(found, CourseWarning) else 'error'} "
            f"{found.file.relative_to(folder / 'a').as_posix()}:{found.line} {found.cause}"
            for some in check_course(load_course(folder), sandbox)
            for found in some
        ]

    return findings


def test_a_sound_course_has_no_findings(findings):
    files = {
        "lesson.md": LISTING + "So 0.67, or 66.7 %, {{ w * 7.25 }} and `1.5`. ![x](x%20y.png)",
        "x y.png": b"",
        "t/starter.py": "def double(x):\n    ...\n",
        "t/mistakes/triple.py": TRIPLE,
        "v/task.toml": choice("The mean of them", "The median"),
        "w/task.toml": NUMBER + '[[mistake]]\nname = "near"\nat_least = 0\nup_to = 10',
    }
    assert findings(files | variants("{'n': rng.randint(1, 6)}")) == []


FAULTS = {
    "error t/solution.py:3": {"t/solution.py": SOLUTION + "1 / 0\n"},
    "error t/solution.py:1": {"t/task.toml": 'forbid = ["sum"]\n' + CODE}
    | {"t/solution.py": "def double(x): return sum([x, x])"},
    "error t/starter.py:1 the starter already": {"t/starter.py": SOLUTION},
    "error t/mistakes/m.py:1 this mistake gets full": {
        "t/mistakes/m.py": "double = lambda x: x + x"
    },
    'error t/mistakes/n.py:1 this mistake cannot be told from "m"': {
        "t/mistakes/m.py": TRIPLE,
        "t/mistakes/n.py": "def double(x): return x + x + x",
    },
    "error u/listing.py:2 the bug changes nothing": {
        "u/task.toml": 'kind = "find-bug"\nline = 2\nsolution = "return x + x"' + CHECKS,
        "u/listing.py": SOLUTION,
    },
    "error u/variants.py:1": variants("{'n': 0}"),
    "warning u/variants.py:1 every variant has the same": variants("{'n': 2}"),
    "error u/mistakes/m.py:1 this mistake gets full": PREDICT | {"u/mistakes/m.py": "print(3)"},
    "error u/task.toml:4 this mistake gets full": {
        "u/task.toml": NUMBER + '[[mistake]]\nname = "m"\nanswer = 5.5'
    },
    "warning u/task.toml:4 the right option is conspicuously": {
        "u/task.toml": choice("The mean, since every value enters the sum", "The median")
    },
    "warning u/task.toml:4 this option is there twice": {"u/task.toml": choice("a", "a")},
    "warning t/task.toml:2 feedback shows every input": {
        "t/task.toml": 'kind = "code"\n[[check]]\ncalls = ["double(3)"]'
    },
    "warning t/task.toml:8 the value of double cannot be compared": {
        "t/task.toml": CODE + '[[check]]\ncalls = ["double"]'
    },
    "warning t/task.toml:8 double(1, 2) raises TypeError": {
        "t/task.toml": CODE + '[[check]]\ncalls = ["double(1, 2)"]'
    },
    'warning t/task.toml:1 there is no mutant "x"': {"t/task.toml": 'equivalent = ["x"]\n' + CODE},
    "error lesson.md:4 this listing fails with NameError": {
        "lesson.md": LISTING.replace("(w)", "(v)")
    },
    "error lesson.md:7 {{ v }} fails with NameError": {"lesson.md": LISTING + "So\n{{ v }}."},
    "warning lesson.md:7 no listing holds or prints 0.68": {"lesson.md": LISTING + "So\n0.68."},
    "warning lesson.md:3 there is no image x.png": {"lesson.md": "# A\n\n![x](x.png)"},
    "warning t/task.md:2 this maths cannot be read": {"t/task.md": "Take\n$x^$."},
    "warning t/task.md:1 the maths has an unknown command": {"t/task.md": "$\\sigmoid(z)$"},
    "error t/task.toml:5 The solution fails on duble": {
        "t/task.toml": CODE.replace("double(-5)", "duble(-5)")
    },
    'warning t/input.py:1 this is not read; did you mean "inputs.py"': {"t/input.py": ""},
    'warning t/Mistakes:1 this is not read; did you mean "mistakes"': {"t/Mistakes/m.py": TRIPLE},
    "warning lesson.fr.md:1 this is not read": {"lesson.fr.md": "# A"},
    "error t/task.toml:2 The solution fails": {"t/task.toml": '# A\nsetup = "1 / 0"\n' + CODE},
    "error t/inputs.py:2 inputs.py fails": {"t/inputs.py": "def call(rng):\n    return n\n"},
    "error lesson.de.md:2 this translation has ::task t where": BOTH
    | {"lesson.md": "# A\n## One\n", "lesson.de.md": "# A\n"},
    "error t/task.en.md:1 this has no translation into de": BOTH | {"t/task.en.md": "Double it."},
    "error t/task.toml:2 this has no translation into en": {
        "t/task.toml": 'title = {en = "A", de = "B"}\nhints = [{de = "Mal zwei"}]\n' + CODE
    },
    "warning t/task.md:1 this is in one language": BOTH
    | {"lesson.md": "# A\n## One\n", "t/task.md": "Double the number."},
}


@pytest.mark.parametrize("expected", FAULTS)
def test_each_fault_is_found_at_its_place(findings, expected):
    found = findings(FAULTS[expected])
    assert any(finding.startswith(expected) for finding in found), found


def test_an_unbounded_call_must_work_on_the_solution(findings):
    assert findings({"t/task.toml": 'unbounded = ["double(N)"]\n' + CODE}) == []
    [found] = findings({"t/task.toml": 'unbounded = ["double(n)"]\n' + CODE})
    assert found.startswith("error t/task.toml:1 the solution cannot answer")

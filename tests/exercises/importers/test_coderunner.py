import pytest

SQUARE = "def square(n):\n    return n * n"


def case(code="", expected="", stdin="", display="SHOW", mark=1):
    parts = {"testcode": code, "stdin": stdin, "expected": expected, "display": display}
    inner = "".join(
        f"<{tag}><text><![CDATA[{text}]]></text></{tag}>" for tag, text in parts.items()
    )
    return f'<testcase useasexample="{int(display == "SHOW")}" mark="{mark}">{inner}</testcase>'


@pytest.fixture
def runner(xml):
    def runner(answer, *cases, rest="", kind="python3"):
        head = f"<coderunnertype>{kind}</coderunnertype><answer><![CDATA[{answer}]]></answer>"
        return xml("coderunner", f"{head}{rest}<testcases>{''.join(cases)}</testcases>")

    return runner


def test_tests_keep_their_marks_and_hidden_ones_stay_hidden(runner):
    cases = (
        case("print(square(2))", "4"),
        case("print(square(31))", "961\n", display="HIDE", mark=3),
    )
    doubles = "def square(n):\n    return n + n"
    partly = runner(SQUARE, *cases, rest="<allornothing>0</allornothing>")
    assert partly.scores("square = lambda n: n ** 2", doubles) == [1, 0.25]
    assert "square(2)" in partly.task.statement[""]
    verdict = partly.task.question.grade(doubles, partly.sandbox)
    assert "31" not in f"{partly.task.statement}{verdict.checks}"
    assert runner(SQUARE, *cases).scores(SQUARE, doubles) == [1, 0]


def test_what_is_hidden_after_a_failure_stays_hidden(runner):
    gate = case("print(square(2))", "4").replace("<testcase ", '<testcase hiderestiffail="1" ')
    later = case("print(square(31))", "961").replace('useasexample="1"', "")
    imported = runner(SQUARE, gate, later)
    feedback = str(imported.task.question.grade("square = abs", imported.sandbox).checks)
    assert "square(2)" in feedback and "961" not in feedback


def test_output_must_be_spelt_as_expected(runner):
    imported = runner(
        'def show(x):\n    print(f"{x:.2f}")\n    return x', case("show(2.5)", "2.50")
    )
    assert imported.scores('def show(x): print("%.2f" % x)', "def show(x): print(x)") == [1, 0]


@pytest.mark.parametrize(
    ("kind", "expected"), [("python3", "n? 8"), ("python3_w_input", "n? 4\n8")]
)
def test_programs_read_their_input(runner, kind, expected):
    program = 'print(2 * int(input("n? ")))'
    imported = runner(program, case(stdin="4", expected=expected), kind=kind)
    assert imported.scores(program, program.replace("2", "3")) == [1, 0]


def test_a_test_may_have_code_input_and_a_support_file(runner):
    answer = 'def both():\n    return input() + open("a.txt").read()'
    file = '<file name="a.txt" encoding="base64">aGk=</file>'
    imported = runner(answer, case("print(both())", "ohi", stdin="o"), file)
    assert imported.scores(answer, "def both(): return input()") == [1, 0]


def test_imported_code_runs_only_in_the_sandbox(runner, tmp_path):
    trace = tmp_path / "trace"
    imported = runner(f"open({str(trace)!r}, 'w').close()\n{SQUARE}", case("print(square(2))", "4"))
    assert "PermissionError" in imported.skipped[0][1]
    assert not trace.exists()


@pytest.mark.parametrize(
    ("answer", "options", "reason"),
    [
        ("", {}, "no sample answer"),
        ("def square(n): return 5", {}, r"gives '5\n' instead of '4'"),
        ("def square(n) 5", {}, "not valid Python"),
        (SQUARE, {"kind": "c_function"}, "c_function"),
        (SQUARE, {"rest": "<template>{{ STUDENT_ANSWER }}</template>"}, "custom template"),
        (SQUARE, {"rest": "<grader>RegexGrader</grader>"}, "RegexGrader"),
    ],
)
def test_what_would_grade_otherwise_is_reported(runner, answer, options, reason):
    [(_, why)] = runner(answer, case("print(square(2))", "4"), **options).skipped
    assert reason in why

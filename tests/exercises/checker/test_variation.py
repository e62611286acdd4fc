"""The inputs that the checker makes up, and proposes to the author."""

import ast

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from exercises.checker import variation
from exercises.checker.probes import Probes
from exercises.checker.programs import check_program
from exercises.checker.variation import Template, variations
from exercises.loader import load_task
from graders.kinds.code import Code
from graders.programs.checks import Check
from graders.sandbox.steps import Surroundings

KEYS = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(max_size=8)
DATA = st.recursive(
    KEYS,
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.tuples(inner, inner)
        | st.sets(KEYS, max_size=3)
        | st.dictionaries(KEYS, inner, max_size=3)
    ),
    max_leaves=8,
)


@settings(max_examples=40)
@given(st.lists(DATA, min_size=1, max_size=3))
def test_any_data_can_be_varied_and_the_result_is_python(values):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(variation, "DRAWS", 50)
        found = list(
            variations([Template.of_call(f"f({value!r}, 1)") for value in values], "1e999")
        )
    assert len(found) == 50
    assert all(ast.parse(call, mode="eval").body.func.id == "f" for _, call in found)


@given(st.from_regex(r"[-0-9:./ aä²\n]{0,20}", fullmatch=True))
def test_input_keeps_its_lines(stdin):
    template = Template.of_stdin(stdin)
    assert template.filled(template.data).count("\n") == stdin.count("\n")


@pytest.mark.parametrize(
    ("examples", "holds"),
    [
        (["[2, 5, 19], 5", "[1, 8, 9], 9"], lambda xs, x: xs == sorted(set(xs)) and x in xs),
        (["[1, 7, 4], [9, 2, 5]", "[3], [8]"], lambda xs, ys: len(xs) == len(ys) > 0),
        (["[10, 50, 30, 20], 3", "[70, 20], 0"], lambda xs, k: 0 <= k <= len(xs)),
        (["[[1, 7], [4, 2]],"], lambda rows: len({len(row) for row in rows}) == 1),
    ],
)
def test_usual_inputs_keep_what_all_examples_have_in_common(examples, holds):
    found = variations([Template.of_call(f"f({example})") for example in examples], "")
    usual = {call for unusual, call in found if not unusual}
    assert len(usual) > 20
    assert all(eval(call, {"f": holds}) for call in usual)


@pytest.mark.parametrize(
    ("solution", "call", "wrong"),
    [
        ("def f(xs): return min(xs)", "f([1, 6, 4])", "def f(xs): return xs[0]"),
        ("def f(d): return sum(d.values())", "f({'a': 1, 'b': 1})", "f = len"),
        ("def f(s): return max(s.split())", "f('a b c')", "def f(s): return s.split()[-1]"),
        ("def f(xs): return max(xs)", "f(data)", "def f(xs): return xs[-1]"),
    ],
    ids=["order", "dict", "words", "set-up"],
)
def test_a_bug_that_passes_the_checks_is_exposed_but_costs_nothing(sandbox, solution, call, wrong):
    code = Code(solution, (Check((call,)),), Surroundings(setup="data = [3, 8]"))
    proposed = Probes(code, sandbox).advice(wrong).partition("catch it: ")[2]
    assert code.grade(wrong, sandbox).passed
    stricter = Code(solution, (Check((proposed,)),), code.surroundings)
    assert proposed and not stricter.grade(wrong, sandbox).passed


def test_a_mistake_that_gets_full_marks_comes_with_an_input(write, sandbox):
    files = {"task.toml": 'kind = "code"\n[[check]]\ncalls = ["f(2)", "f(0)"]'}
    files |= {"solution.py": "f = lambda n: n + n", "mistakes/m.py": "f = lambda n: n * n"}
    task = load_task(write(files))
    assert next(check_program(task, task.code, sandbox)).cause.endswith("catch it: f(1)")

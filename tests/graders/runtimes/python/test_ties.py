import pytest

from graders.programs.checks import Check


@pytest.mark.parametrize(
    "rounded",
    ["round(x, 2)", "f'{x:.2f}'", "'%.2f' % x", "'%.2f' % (x,)", "'{:.2f}'.format(x)"],
)
def test_a_tie_may_be_rounded_either_way_and_nothing_else_may(task, rounded):
    program = f"def f(x):\n    x += {{}}\n    return {rounded}".replace("{}", "SLIP", 1)
    grade = task(program.replace("SLIP", "0"), "f(20.775)", Check(("f(1.23499)",), hidden=True))
    assert grade(program.replace("SLIP", "1e-13")).passed
    assert grade(program.replace("SLIP", "-1e-13")).passed
    assert not grade(program.replace("SLIP", "1e-4")).passed


def test_a_solution_that_settles_ties_itself_is_held_to(task):
    grade = task("def f(x): return f'{int(x * 100 + 0.5) / 100:.2f}'", "f(0.125)")
    assert not grade("def f(x): return f'{x:.2f}'").passed


def test_a_number_that_is_cut_off_is_no_tie(task):
    grade = task("def f(n): return '%d boxes, %.1f' % (n / 6, 1)", "f(12)")
    assert not grade("def f(n): return f'{(n - 1) // 6} boxes, 1.0'").passed


def test_rounding_to_a_whole_number_has_ties_too_unless_they_are_the_task(task):
    grade = task("def f(p): return round(p * 1.15)", "f(50)")
    assert grade("def f(p): return round(p + p * 15 / 100)").passed
    assert not task("def f(x): return round(x)", "f(2.5)")("def f(x): return int(x + 0.5)").passed

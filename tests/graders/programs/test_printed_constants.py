"""A program with no input must work its results out."""

import pytest

from graders.programs.checks import Check


def test_printing_the_results_as_constants_does_not_pass(task):
    grade = task("for n in 3, 7: print(round(1 / n, 2))", Check(stdin=("",)))
    assert not grade("print('0.33')\nprint(0.14)").passed
    assert not grade(r"print('0.33\n0.14')").passed
    assert grade("# gives 0.33 and 0.14\nprint(f'{1 / 3:.2f}\\n{1 / 7:.2f}')").passed


def test_a_whole_number_that_should_be_worked_out_cannot_be_printed_as_a_constant(task):
    grade = task("print(sum(range(101)))", Check(stdin=("",)))
    assert not grade("print(5050)").passed
    assert grade("total = 100 * 101 // 2  # 5050\nprint(total)").passed
    assert task("for n in range(3): print(3 - n)", Check(stdin=("",)))("print('3\\n2\\n1')").passed


def test_a_bound_or_pasted_data_is_no_printed_constant(task):
    grade = task("for i in range(1, 11): print(11 * i)", Check(stdin=("",)))
    assert grade("n = 11\nwhile n <= 110: print(n); n += 11").passed
    data = "temps = [18.5, 23.4]\n"
    grade = task("print(max(temps))", Check(stdin=("",)), setup=data)
    assert grade(f"{data}print(max(temps))").passed


@pytest.mark.parametrize("numbers", [".33, .14, .09", "0.33, 0.14, 9e-2", "33e-2, 14 / 100, .09"])
def test_printed_constants_are_found_however_they_are_spelt(task, numbers):
    grade = task("for n in 3, 7, 11: print(f'{1 / n:.2f}')", Check(stdin=("",)))
    assert not grade(f"for x in {numbers}: print(f'{{x:.2f}}')").passed

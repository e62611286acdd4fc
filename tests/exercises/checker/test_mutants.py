import ast
import inspect
import json
import statistics

import pytest

from exercises.checker.survivors import check_mutants
from exercises.loader import load_task
from graders.runtimes.python.mutants import mutants

ADULT = "def is_adult(age):\n    return age >= 18\n"


@pytest.fixture
def survivors(write, sandbox):
    def survivors(solution, check, head='kind = "code"', **files):
        files = {f"{name}.py": text for name, text in files.items()}
        folder = write(
            {"task.toml": f"{head}\n[[check]]\n{check}", "solution.py": solution} | files
        )
        task = load_task(folder)
        code = getattr(task.question, "code", task.question)
        causes = [found.cause.split("\n") for found in check_mutants(task, code, sandbox)]
        return {json.loads(name.partition(": ")[2]): advice for name, advice in causes}

    return survivors


def test_operators_constants_bounds_and_statements_are_mutated():
    source = 'def f(n):\n    "Größe"\n    for i in range(n):\n        s = "ß"; t += (i) * 2\n'
    assert {mutant.name for mutant in mutants(source)} == {
        "for i in range(n - 1):",
        "for i in range(n + 1):",
        'without s = "ß"',
        "without t += (i) * 2",
        's = "ß"; t -= (i) * 2',
        's = "ß"; t += (i) / 2',
        's = "ß"; t += (i) * 1',
        's = "ß"; t += (i) * 3',
    }


def test_a_table_of_data_is_left_alone():
    assert [mutant.name for mutant in mutants("x = [[1, 2], [3, -4], [5, 6]]")] == [
        "without x = [[1, 2], [3, -4], [5, 6]]"
    ]


def test_every_mutant_is_another_valid_program():
    awkward = "x = (a  # not a + b, or\n + b) is not c or d not in e\ny = not(a) and -1 .real\n"
    for source in (awkward, inspect.getsource(statistics.median_grouped)):
        original = ast.dump(ast.parse(source))
        assert original not in [ast.dump(ast.parse(mutant.source)) for mutant in mutants(source)]


def test_a_survivor_comes_with_an_input_that_catches_it(survivors):
    assert survivors(ADULT, 'calls = ["is_adult(5)", "is_adult(40)"]') == {
        "return age > 18": "this input would catch it: is_adult(18)",
        "return age >= 19": "this input would catch it: is_adult(18)",
        "return age >= 17": "this input would catch it: is_adult(17)",
    }
    assert survivors(ADULT, 'calls = ["is_adult(17)", "is_adult(18)", "is_adult(40)"]') == {}


def test_sorted_lists_stay_sorted_if_that_will_do(survivors):
    found = survivors("def rise(xs): return xs[1] - xs[0] > 1", 'calls = ["rise([10, 50])"]')
    advice = found["def rise(xs): return xs[1] + xs[0] > 1"]
    numbers = json.loads(advice.partition("(")[2].rstrip(")"))
    assert numbers == sorted(numbers)


def test_programs_are_caught_by_their_standard_input(survivors):
    found = survivors("print(int(input()) > 10)", 'stdin = ["3\\n", "50\\n"]')
    assert found["print(int(input()) >= 10)"].endswith('stdin = ["10\\n"]')


def test_an_unchecked_exception_is_caught(survivors):
    solution = "def first(xs):\n    if not xs:\n        raise ValueError\n    return xs[0]\n"
    found = survivors(solution, 'calls = ["first([4, 5, 6])"]')
    assert found == {"without raise ValueError": "this input would catch it: first([])"}


def test_inputs_py_is_searched_beyond_what_the_grader_draws(survivors):
    inputs = "def call(rng):\n    return f'rare({chr(rng.randint(65, 124))!r})'\n"
    solution = "def rare(c):\n" + "".join(f"    if c == {c!r}: return c\n" for c in "BCDEFGHJ")
    found = survivors(solution, "calls = [\"rare('B')\", \"rare('!')\"]", inputs=inputs)
    assert any(advice.startswith("this input would catch it: rare(") for advice in found.values())


def test_an_equivalent_mutant_is_reported_until_it_is_marked(survivors):
    solution = "def larger(a, b):\n    return a if a > b else b\n"
    check = 'calls = ["larger(1, 2)", "larger(2, 1)"]'
    [(name, advice)] = survivors(solution, check).items()
    assert advice.startswith("no input found")
    assert survivors(solution, check, f'kind = "code"\nequivalent = ["{name}"]') == {}


def test_a_mutant_that_never_ends_is_no_survivor(survivors):
    solution = "def rest(n):\n    while n >= 3:\n        n -= 3\n    return n\n"
    assert survivors(solution, 'calls = ["rest(3)", "rest(8)"]') == {}


def test_only_the_blank_of_a_fill_in_is_mutated(survivors):
    listing = "def is_adult(age):\n    unused = 1\n    return ____\n"
    head = 'kind = "fill-in"\nsolution = "age > 17"'
    found = survivors("", 'calls = ["is_adult(17)", "is_adult(40)"]', head, listing=listing)
    assert list(found) == ["return age > 18"]

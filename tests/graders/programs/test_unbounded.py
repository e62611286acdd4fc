import pytest

TOTAL = "def total(n): return sum(range(n))"


@pytest.fixture(scope="module")
def grade(task):
    return task(TOTAL, "total(30)", unbounded=("total(N)",))


@pytest.mark.parametrize(
    "answer",
    [
        "def total(n): return sum(range(min(n, 4096)))",
        "MOST = 1e4\ndef cut(n): return n if n < MOST else 0\ntotal = 0\n"
        "def total(n): return sum(range(cut(n)))",
        "A, B = 1, 10**3\ndef total(n): return sum(range(min(n, B)))",
        "def total(n): return sum([*range(500)][:n])",
        "def total(n, most=3000): return sum(range(min(n, most)))",
    ],
)
def test_a_program_is_tried_past_a_limit_that_it_sets_itself(grade, answer):
    verdict = grade(answer)
    assert [check.passed for check in verdict.checks] == [True, False]
    assert "limit" in verdict.checks[-1].describe("en")


def test_a_large_number_is_no_fault_by_itself(grade):
    assert grade("def total(n): return sum(range(n)) if n < 5000 else n * (n - 1) // 2").passed


def test_a_limit_is_fair_unless_the_author_says_that_there_is_none(task):
    assert task(TOTAL, "total(30)")("def total(n): return sum(range(min(n, 4096)))").passed


def test_running_out_of_time_past_the_checks_is_no_fault(task):
    grade = task(TOTAL, "total(30)", unbounded=("total(N)",), time_limit=0.1)
    assert grade("def total(n): return sum(1 for i in range(n) for _ in range(i)) % 99999").passed

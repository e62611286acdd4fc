"""The kinds whose answer is a few characters."""

import pytest

from graders.compare.typed import read_number
from graders.kinds.choice import Choice
from graders.kinds.code import Code
from graders.kinds.fill_in import FillIn, complete
from graders.kinds.find_bug import FindBug, repair
from graders.kinds.number import Number, Span
from graders.kinds.predict import Predict
from graders.options import Option
from graders.programs.checks import Check
from graders.programs.mistakes import WrongAnswer
from graders.question import BrokenTaskError
from graders.verdict import BEST_FAILING_SCORE, Mistake

SLIP = Mistake("slip", {}, {})


def test_a_blank_takes_any_equivalent_expression(sandbox):
    listing = "def shout(word):\n    return ____\n"
    question = FillIn(
        listing, Code(complete(listing, "word + '!'"), (Check(calls=("shout('a')",)),))
    )
    assert question.key(sandbox) == "word + '!'"
    assert question.grade("  f“{word}!”\n", sandbox).passed
    assert not question.grade("word", sandbox).passed
    assert not question.grade("1\ndef shout(word): return word + '!'", sandbox).counts


def test_a_bug_needs_the_right_line_and_a_repair_that_works(sandbox):
    listing = "def half(n):\n    result = n // 2\n    return result\n"
    code = Code(repair(listing, 2, "result = n / 2"), (Check(calls=("half(3)",)),))
    question = FindBug(listing, 2, code)
    assert question.grade(question.key(sandbox), sandbox).passed
    assert question.grade("2:result = 0.5 * n", sandbox).passed
    assert question.grade("2: result = n // 2", sandbox).score == 0
    assert "not in line 3" in question.grade("3: return n", sandbox).checks[0].describe("en")
    assert not any(question.grade(f"{line}: pass", sandbox).counts for line in (0, 9))


def test_a_repair_on_another_line_counts_only_if_it_works_in_full(sandbox):
    listing = "def half(n):\n    result = n // 2\n    return result\n"
    checks = Check(calls=("half(3)",)), Check(calls=("half(-3)",))
    question = FindBug(listing, 2, Code(repair(listing, 2, "result = n / 2"), checks))
    answers = "3: return n / 2", "3: return abs(n) / 2", "2: result = abs(n) / 2"
    right, elsewhere, partly = (question.grade(answer, sandbox).score for answer in answers)
    assert (right, elsewhere) == (1, 0) and 0 < partly < 1


@pytest.mark.parametrize(
    ("listing", "answer", "right"),
    [
        ("print('pass'); print('block')", "Pass, block", True),
        ("print('pass'); print('block')", " pass \r\n block\n", True),
        ("print('pass'); print('block')", "block pass", False),
        ("print('pass'); print('block')", "pass block block", False),
        ("print(['a', 0.5])", "[“a”,0,5]", True),
        ("print(1); print(2)", "1,2", True),
        ("print(1); print(2)", "12", False),
        ("print(1); print(-2)", "1 −2", True),
        ("print(-2)", "2", False),
        ("print(4 / 2)", "2", False),
        ("print('a'.upper())", "a", False),
    ],
)
def test_a_prediction_is_forgiven_its_typing_but_not_its_content(sandbox, listing, answer, right):
    assert Predict(listing).grade(answer, sandbox).passed == right


def test_neither_an_empty_prediction_nor_a_broken_listing_is_a_wrong_try(sandbox):
    assert not Predict("print(1)").grade(" ", sandbox).counts
    for listing in "print(1); 1 / 0", "pass":
        with pytest.raises(BrokenTaskError):
            Predict(listing).grade("1", sandbox)


def test_each_variant_has_its_own_numbers_key_and_mistakes(sandbox):
    listing = "ä, n = 'ö', 3  # kept\nprint(n * n)"
    variants = "def variant(rng): return {'n': rng.randint(10, 999)}"
    misread = WrongAnswer(SLIP, listing.replace("n * n", "n + n"))
    question = Predict(listing, variants=variants, mistakes=(misread,))
    assert question.listing_for(sandbox, 0) == listing
    n = int(question.listing_for(sandbox, 7).split()[4])
    assert question.listing_for(sandbox, 7) == listing.replace("3", str(n))
    assert question.grade(str(n * n), sandbox, 7).passed
    assert not question.grade("9", sandbox, 7).passed
    assert question.grade(str(n + n), sandbox, 7).mistake == SLIP


OPTIONS = tuple(Option({"": t}, {"": f"about {t}"}, right=t in "ab") for t in "abcd")


@pytest.mark.parametrize(
    ("chosen", "score"), [("ab", 1), ("a", 0.5), ("abc", 0.5), ("abcd", 0), ("c", 0)]
)
def test_several_right_options_give_partial_credit(sandbox, chosen, score):
    answer = ",".join(option.id for option in OPTIONS if option.text[""] in chosen)
    assert Choice(OPTIONS, several=True).grade(answer, sandbox).score == score


def test_a_wrong_option_may_cost_nothing_but_never_gives_full_marks():
    options = Option({"": "a"}, right=True), Option({"": "b"}, weight=0)
    verdict = Choice(options, several=True).grade("a\nb", None)
    assert (verdict.score, verdict.passed) == (BEST_FAILING_SCORE, False)


def test_only_the_chosen_option_is_explained(sandbox):
    question = Choice(OPTIONS[1:])
    assert [check.describe("en") for check in question.grade("c", sandbox).checks] == ["about c"]
    assert question.grade(question.key(sandbox), sandbox).passed
    assert not any(question.grade(answer, sandbox).counts for answer in ["b,c", "", "0"])


def test_the_order_of_options_is_each_learners_own_and_not_the_authors():
    assert Choice(OPTIONS).shuffled(5) == Choice(OPTIONS[::-1]).shuffled(5)
    assert len({Choice(OPTIONS).shuffled(variant)[0].id for variant in range(30)}) == 4


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        *[
            (typed, 0.5)
            for typed in [" 0.5\n", "0,5", ",5", "1/2", "50 %", "5E-1", "0, 5", "+0.500"]
        ],
        *[(typed, -1234.5) for typed in ["−1234,5", "-1.234,5", "-1,234.5", "- 1 234.5"]],
        *[
            (typed, None)
            for typed in ["", "nan", "inf", "1 2", "0.1, 0.2", "1/0", "1_0", "9" * 999]
        ],
    ],
)
def test_numbers_are_read_as_people_type_them(typed, value):
    assert read_number(typed) == value


def test_a_number_must_lie_in_its_range(sandbox):
    question = Number((Span(0.05, 0.1 + 0.07, above=True),), ((Span(0.2, 0.2), SLIP),))
    answers = ["0.05", "0.0501", "0.17", "0.1701", question.key(sandbox)]
    assert [question.grade(a, sandbox).passed for a in answers] == [False, True, True, False, True]
    assert question.grade("0,20", sandbox).mistake == SLIP


def test_a_number_can_have_several_right_answers_and_credit_for_a_mistake():
    question = Number((Span(2, 2), Span(-2, -2)), ((Span(4, 4), SLIP),), {"slip": 0.25})
    assert [question.grade(answer, None).score for answer in ("2", "-2", "4")] == [1, 1, 0.25]


def test_a_number_that_could_mean_two_things_is_queried_and_not_marked(sandbox):
    verdict = Number((Span(1500, 1500),)).grade("1.500", sandbox)
    assert not verdict.counts
    assert "reads as 1.5" in verdict.checks[0].describe("en")
    assert Number((Span(500, 500),)).grade("0.500", sandbox).counts

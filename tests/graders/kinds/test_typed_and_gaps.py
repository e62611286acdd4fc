import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graders.kinds.choice import Choice
from graders.kinds.essay import Essay
from graders.kinds.gaps import Gap, Gaps
from graders.kinds.matching import Matching
from graders.kinds.number import Number, Span
from graders.kinds.short_answer import Phrase, ShortAnswer, pieces_of
from graders.options import Option
from graders.verdict import BEST_FAILING_SCORE, Verdict


def short(*patterns, **options):
    return ShortAnswer(tuple(Phrase(pieces_of(pattern)) for pattern in patterns), **options)


@pytest.mark.parametrize("typed", ["L'Été bleu", "  l’été   BLEU\n", "l'e\u0301te\u0301\u00a0bleu"])
def test_a_short_answer_forgives_the_keyboard(typed):
    assert short("l'été bleu").grade(typed, None).passed


def test_a_short_answer_does_not_forgive_spelling():
    assert not short("Straße").grade("Strasse", None).passed
    assert not short("None", match_case=True).grade("none", None).passed
    assert not short("a").grade(" ", None).counts


def test_the_ends_of_a_pattern_do_not_overlap_and_a_star_can_be_meant():
    assert not short("ab*ba").grade("aba", None).passed
    assert [short(r"a\*b").grade(typed, None).passed for typed in ("a*b", "a+b")] == [True, False]


def test_the_first_phrase_that_fits_decides_and_a_gap_passes_its_credit_on():
    word = ShortAnswer((Phrase(("mean",)), Phrase(pieces_of("me*"), 0.5)))
    sign = Choice((Option({"": "<"}, right=True), Option({"": ">"})))
    gaps = Gaps({}, (Gap({}, word), Gap({}, sign, points=0)))
    scores = [gaps.grade(answer, None).score for answer in ("mean\n<", "median\n<", "mean\n>")]
    assert scores == [1, 0.5, BEST_FAILING_SCORE]
    assert gaps.guessable


@given(st.text("ab*", min_size=1, max_size=6), st.text("ab", min_size=1, max_size=7))
def test_a_wildcard_stands_for_any_text(pattern, typed):
    question = short(pattern)
    assert question.grade(typed, None).passed == bool(
        re.fullmatch(pattern.replace("*", ".*"), typed)
    )
    assert question.grade(question.key(None), None).passed


def test_gaps_are_weighed_and_an_unreadable_one_costs_no_try():
    sign = Choice((Option({"": "<"}, right=True), Option({"": ">"}, {"": "Look again"})))
    parts = [(short("a"), 1), (Number((Span(2, 2),)), 2), (sign, 1)]
    gaps = Gaps({}, tuple(Gap({"": str(n)}, *part) for n, part in enumerate(parts)))
    scores = [gaps.grade(answer, None).score for answer in (gaps.key(None), "\n2\n", "a\n2\n>")]
    assert scores == [1, 0.5, 0.75]
    assert gaps.grade("a\n2\n>", None).checks[2].message == {"": "Look again"}
    assert not any(gaps.grade(bad, None).counts for bad in ("a\ntwo\n<", "\n\n", "a\n2\n<\n<"))


def test_the_order_of_the_matches_on_offer_says_nothing_of_the_key():
    items, matches = [{"": c} for c in "abc"], [{"": c} for c in "123"]
    one, other = (Matching(tuple(zip(items, m, strict=True))) for m in (matches, matches[::-1]))
    offers = [[o.id for o in gap.question.shuffled(7)] for gap in (*one.gaps, *other.gaps)]
    assert all(offer == offers[0] for offer in offers)
    assert one.grade(other.key(None), None).score == pytest.approx(1 / 3)


def test_a_match_that_fits_no_item_is_on_offer_and_wrong():
    verdict = Matching((({"": "a"}, {"": "1"}),), extra=({"": "2"},)).grade("2", None)
    assert (verdict.counts, verdict.score) == (True, 0)


def test_an_essay_has_no_score_until_it_is_marked():
    essay = Essay(guide={"": "secret"}, outline={"": "a)\nb)"})
    verdict = essay.grade("a) because\nb)", None)
    assert (verdict.awaits_marking, verdict.counts, verdict.report("en")["score"]) == (
        True,
        False,
        None,
    )
    assert not essay.grade("a)\n\nb)\n", None).awaits_marking
    assert "secret" not in essay.key(None)
    assert [Verdict.marked(score, "").checks[0].passed for score in (0.9, 1)] == [False, True]

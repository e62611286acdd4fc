import ast
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graders.kinds.code import Code
from graders.programs.checks import Check
from graders.programs.similar.data import datum, typed
from graders.programs.similar.subject import subjects
from graders.programs.similar.vary import Reach, Variety

KEYS = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(max_size=8)
DATA = st.recursive(
    KEYS | st.from_regex(r"[-0-9:. aB]{0,12}", fullmatch=True),
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.tuples(inner, inner)
        | st.sets(KEYS, max_size=3)
        | st.dictionaries(KEYS, inner, max_size=3)
    ),
    max_leaves=8,
)


def variants(*examples):
    """Of a function's arguments."""
    data = [datum(arguments, ("f",), set()) for arguments in examples]
    found = [varied.plain for _, varied in islice(Variety(data, [], Reach.NEAR).of(data), 50)]
    assert len(found) >= 3
    return found


@settings(max_examples=30)
@given(st.lists(DATA, min_size=1, max_size=3), st.sampled_from(Reach))
def test_any_data_can_be_taken_apart_and_varied(values, reach):
    data = [datum((value,), ("f",), {"a"}) for value in values]
    assert [part.plain for part in data] == [(value,) for value in values]
    for _, varied in islice(Variety(data, [{"a"}], reach).of(data), 3):
        assert repr(varied.plain) not in {repr(part.plain) for part in data}


@given(st.from_regex(r"[-0-9:./ a\n]{0,20}\n", fullmatch=True), st.booleans())
def test_input_is_put_together_as_it_was_typed(stdin, is_form):
    assert typed(stdin, is_form).plain + "\n" == stdin


@pytest.mark.parametrize(
    ("examples", "holds"),
    [
        ([([2, 5, 19], 5), ([1, 8, 9, 30], 30)], lambda xs, x: xs == sorted(set(xs)) and x in xs),
        ([([2, 0, 1],), ([1, 0, 3, 2],)], lambda xs: sorted(xs) == list(range(len(xs)))),
        ([([1, 7, 4], [9, 2, 5]), ([3], [8])], lambda xs, ys: len(xs) == len(ys)),
        ([([10, 50, 30, 20], 3), ([70, 20], 0)], lambda xs, i: 0 <= i < len(xs)),
        ([(3, 7), (10, 17)], lambda a, m: pow(a, -1, m)),
        ([(80,), (130,), (10,)], lambda amount: amount % 10 == 0 and 10 <= amount <= 130),
        ([("08:05",), ("16:30",)], lambda time: len(time) == 5 and "00:00" <= time <= "23:59"),
        ([("Mars", 2), ("Venus", 9)], lambda planet, _: planet in ("Mars", "Venus")),
        ([([[1, 7], [4, 2]],), ([[5]],)], lambda rows: {len(r) for r in rows} == {len(rows)}),
    ],
    ids=["sorted", "permutation", "pairs", "index", "coprime", "round", "time", "name", "square"],
)
def test_variants_keep_what_all_examples_have_in_common(examples, holds):
    assert all(holds(*arguments) for arguments in variants(*examples))


def test_a_variant_is_the_same_call_with_other_data_and_never_a_hidden_one(sandbox):
    checks = (
        Check(calls=("xs = [4, 17, 9]; round(share(xs, of=3), 2)",)),
        Check(calls=("xs = [4, 17, 9]; round(share(xs, of=2), 2)",), hidden=True),
    )
    code = Code("def share(xs, of): return sum(xs) / of", checks)
    [subject] = subjects(code.reference(sandbox), tuple(code.rounds(sandbox)))
    calls = [variant.round.check.calls[0] for variant in subject.drawn(Reach.NEAR)]
    assert len(set(calls)) > 20
    assert all(call.startswith("xs = [") and call.endswith("), 2)") for call in calls)
    assert ast.unparse(ast.parse(checks[1].calls[0])) not in calls


def test_deeply_nested_data_do_not_grow_at_each_level():
    deep = ast.literal_eval("[" * 90 + "]" * 90)
    data = [datum((nested,), ("f",), set()) for nested in (deep, [[], [[]]])]
    found = Variety(data, [], Reach.ANY).of(data)
    assert max(len(repr(varied.plain)) for _, varied in found) < 10_000


def test_large_numbers_are_left_out_where_there_are_small_ones(sandbox):
    calls = ("p(2, 10)", "p(30, 3)", "p(99999, 2)", "p(1, 5000000)")
    code = Code("def p(a, b): return pow(a, b, 1000)", (Check(calls=calls),))
    [subject] = subjects(code.reference(sandbox), tuple(code.rounds(sandbox)))
    assert max(variant.round.check.largest_number for variant in subject.near()) <= 30

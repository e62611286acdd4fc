"""Whatever a confined process sends, it is refused or can be compared, shown and stored."""

import json

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from graders.compare.values import agree, order
from graders.runtimes.python.errors import explain
from graders.runtimes.python.guest.encode import encode
from graders.sandbox.replies import BadReplyError, read_outcome
from graders.sandbox.values import plain, show

SOURCE = "while True:\n    pass\n"
KINDS = st.sampled_from(["tuple", "set", "dict", "ratio", "complex", "object", "list", "int", "%s"])
TEXT = st.text(st.characters(), max_size=5) | st.just("\ud800\x1b")
ATOMS = st.none() | st.booleans() | st.integers() | st.floats() | TEXT | st.just(10**400)
DATA = st.recursive(
    ATOMS,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.fixed_dictionaries({"kind": KINDS, "items": st.lists(inner, max_size=3), "text": TEXT})
        | st.dictionaries(st.sampled_from(["kind", "items", "text"]), inner)
    ),
    max_leaves=10,
)
ERRORS = st.fixed_dictionaries(
    {
        "type": TEXT | st.sampled_from(["NameError", "TypeError", "time-out"]),
        "base": TEXT,
        "message": TEXT,
        "frames": st.lists(st.tuples(st.integers(-1, 4), TEXT) | DATA, max_size=3),
    }
)
REPLIES = st.fixed_dictionaries({}, optional={"value": DATA, "error": ERRORS | DATA}) | DATA
BODIES = REPLIES.map(lambda reply: json.dumps(reply).encode()) | st.binary(max_size=30)


@settings(max_examples=400)
@given(BODIES, BODIES, st.binary(max_size=8))
@example(b"[" * 100_000, b"{}", b"")
@example(b'{"value":' + b"[" * 400 + b"]" * 400 + b"}", b"{}", b"")
@example(b'{"value":' + b"9" * 5000 + b"}", b"{}", b"")
@example(b'{"value":' + b"[" * 150 + b"1" + b"]" * 150 + b"}", b"{}", b"")
def test_no_reply_upsets_the_grader(one, other, output):
    outcomes = []
    for body in (one, other):
        try:
            outcomes.append(read_outcome(body, output, SOURCE))
        except BadReplyError:
            continue
    for outcome in outcomes:
        said = show(outcome.value)
        if outcome.error:
            said += outcome.error.traceback + explain(outcome.error, SOURCE)["de"]
        assert b"\x1b" not in said.encode()
        plain(outcome.value)
        assert agree(outcome.value, outcome.value)
        for rival in outcomes:
            agree(outcome.value, rival.value, any_sequence=True)
            sorted([outcome.value, rival.value], key=order)


def sent(value):
    return read_outcome(json.dumps({"value": encode(value)}).encode(), b"", "").value


KEYS = st.none() | st.booleans() | st.integers(-2, 2) | st.sampled_from([1.0, 0.5, "", "a", b"a"])
VALUES = st.recursive(
    KEYS | st.just(2**1100),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.lists(inner, max_size=2).map(tuple)
        | st.dictionaries(KEYS, inner, max_size=2)
        | st.sets(KEYS, max_size=3)
    ),
    max_leaves=4,
)


@settings(max_examples=300)
@given(VALUES, VALUES)
def test_plain_values_agree_exactly_when_they_are_equal(one, other):
    assert agree(sent(one), sent(other)) == (one == other)
    assert agree(sent(one), sent(one))


@pytest.mark.parametrize("value", [[1, "a"], (1,), {"a": (None, 2.5)}, set(), {3}, b"x", 1j])
def test_values_are_shown_as_python_shows_them(value):
    assert show(sent(value)) == repr(value)

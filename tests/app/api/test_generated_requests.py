"""Whatever is sent to the API, the reply is JSON and never a server's error."""

import json
import shutil
from urllib.parse import quote

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from exercises.loader import BUNDLED, load_course
from tests.app.api.test_api import signed_in

EXAMPLES = BUNDLED.with_name("examples")
KINDS = sorted(folder.name for folder in EXAMPLES.iterdir() if (folder / "task.toml").exists())

TRICKY = ["\0", "\ud800", "\r", "\n", ":", ",", "/", "%", "-", "e", "_", "²", "٣", "nan", "inf"]
TRICKY += ["0", "1", "4: ", "1e999", "9" * 5000, "(" * 300, "-" * 5000, "'", "\\", "x", " ", "\f"]
TEXTS = st.text() | st.lists(st.sampled_from(TRICKY), max_size=5).map("".join)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | TEXTS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXTS, inner, max_size=3),
    max_leaves=4,
)
FIELDS = st.fixed_dictionaries({}, optional=dict.fromkeys(["answer", "key", "code"], VALUES))
BODIES = (FIELDS | VALUES).map(json.dumps) | st.binary() | st.just('{"answer":' * 50_000)
HEADERS = st.dictionaries(
    st.sampled_from(["Authorization", "Accept", "Accept-Language", "Accept-Encoding", "Cookie"])
    | st.just("Content-Type"),
    st.builds(
        "{}{}".format,
        st.sampled_from(["", "Bearer ", "Basic ", "de;q=", "language=", "multipart/form-data;"]),
        st.text(st.characters(min_codepoint=32, max_codepoint=255)),
    ),
    max_size=2,
)
PARTS = TEXTS.map(lambda text: quote(text, errors="surrogatepass")) | st.integers().map(str)
PATHS = st.builds(
    str.format,
    st.sampled_from(
        [
            "/api/login",
            "/api/tasks",
            "/api/tasks/kinds/{}",
            "/api/tasks/kinds/{}/attempts",
            "/api/attempts/{}",
            "/api/{}",
        ]
    ),
    st.sampled_from(KINDS) | PARTS,
)
generously = settings(max_examples=200, suppress_health_check=list(HealthCheck))


@pytest.fixture
def api(open_school, tmp_path):
    lesson = shutil.copytree(EXAMPLES, tmp_path / "course/kinds")
    (lesson / "lesson.md").write_text("# Kinds\n" + "".join(f"\n::task {kind}\n" for kind in KINDS))
    return signed_in(open_school(load_course(lesson.parent)))


@generously
@given(method=st.sampled_from(["GET", "POST", "PUT"]), path=PATHS, headers=HEADERS, body=BODIES)
def test_any_request_is_answered_or_refused(api, method, path, headers, body):
    reply = api.open(path, method=method, headers=headers, data=body, follow_redirects=True)
    assert reply.status_code < 500
    assert reply.is_json
    assert reply.status_code < 400 or reply.json["error"]


@generously
@given(kind=st.sampled_from(KINDS), answer=TEXTS, key=st.none() | TEXTS)
def test_any_answer_to_any_kind_of_task_is_graded_or_refused(api, kind, answer, key):
    reply = api.post(f"/api/tasks/kinds/{kind}/attempts", json={"answer": answer, "key": key})
    assert reply.status_code in (200, 202, 400)

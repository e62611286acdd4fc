import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from app.server.sweeps import sweeping
from app.services.learning import submissions
from graders.sandbox.backend import NoSandbox
from tests.waiting import wait_until

TASKS = "/api/tasks/logistic-regression"


def signed_in(school):
    client = school.app.test_client()
    token = client.post("/api/login", json={"code": school.enrol()}).json["token"]
    client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {token}"
    return client


@pytest.fixture
def api(school):
    return signed_in(school)


def submit(api, name, answer, key=None):
    return api.post(f"{TASKS}/{name}/attempts", json={"answer": answer, "key": key})


def score(api, name):
    return {task["id"]: task["score"] for task in api.get("/api/tasks").json}[
        f"logistic-regression/{name}"
    ]


def test_an_answer_gets_a_verdict_and_the_best_one_counts(api, task):
    question = task("bad-reviews").question
    assert score(api, "bad-reviews") is None
    wrong = submit(api, "bad-reviews", question.solution.replace(" / len(xs)", "")).json
    assert (wrong["state"], wrong["passed"], wrong["mistake"]) == ("graded", False, "sum-not-mean")
    assert 0 < wrong["score"] == score(api, "bad-reviews") < 1
    assert submit(api, "bad-reviews", question.solution).json["score"] == 1
    submit(api, "bad-reviews", "")
    assert score(api, "bad-reviews") == 1
    assert api.get(f"/api/attempts/{wrong['id']}").json == wrong


def test_the_same_key_is_the_same_attempt_even_in_a_race(api):
    with ThreadPoolExecutor(6) as threads:
        replies = list(threads.map(lambda _: submit(api, "review-threshold", "0,1", "k"), range(6)))
    assert len({reply.json["id"] for reply in replies}) == 1
    assert submit(api, "review-threshold", "9", "k").json["passed"]
    assert submit(api, "review-threshold", "9", "other").json["id"] != replies[0].json["id"]


def test_an_answer_may_reach_the_limit_however_its_lines_end_and_a_key_has_one_too(api):
    assert submit(api, "review-threshold", "0.1" + "\r\n" * 99_997, "k" * 200).json["passed"]
    assert submit(api, "review-threshold", "0.1", "k" * 201).status_code == 400


def test_a_slow_verdict_can_be_fetched_later(school, api, monkeypatch):
    monkeypatch.setattr(submissions, "LONGEST_WAIT", 0)
    reply = submit(api, "bad-reviews", "import time\ntime.sleep(1)")
    assert (reply.status_code, reply.json["state"]) == (202, "queued")
    wait_until(lambda: api.get(f"/api/attempts/{reply.json['id']}").json["state"] == "graded")


def test_an_attempt_is_for_its_owner_alone(school, api):
    attempt = submit(api, "review-threshold", "0.1").json["id"]
    assert signed_in(school).get(f"/api/attempts/{attempt}").status_code == 404
    assert school.app.test_client().get(f"/api/attempts/{attempt}").status_code == 401


def test_a_browsers_cookie_does_not_open_the_api(school):
    assert school.learner().get("/api/tasks").status_code == 401


def test_a_task_comes_with_what_is_needed_to_answer_and_no_more(api, task, sandbox):
    quiz = api.get(f"{TASKS}/quiz-1").json
    assert {tuple(option) for option in quiz["options"]} == {("id", "text")}
    key = task("quiz-1").question.key(sandbox)
    wrong = next(option["id"] for option in quiz["options"] if option["id"] != key)
    assert not submit(api, "quiz-1", wrong).json["passed"]
    assert submit(api, "quiz-1", key).json["passed"]
    assert score(api, "quiz-1") == 0.5

    said = []
    exec(api.get(f"{TASKS}/predict-decisions").json["listing"], {"print": said.append})
    assert submit(api, "predict-decisions", "\n".join(said)).json["passed"]
    assert "grad_w / len" not in api.get(f"{TASKS}/bad-reviews").text


@pytest.mark.parametrize(
    ("path", "body", "status"),
    [
        ("/api/login", '{"code": "nobody"}', 401),
        ("/api/login", "[]", 400),
        (f"{TASKS}/nothing/attempts", '{"answer": ""}', 404),
        (f"{TASKS}/one-line/attempts", "{}", 400),
        (f"{TASKS}/one-line/attempts", '{"answer": ["x"]}', 400),
        (f"{TASKS}/one-line/attempts", '{"answer": "\\ud800"}', 400),
        (f"{TASKS}/one-line/attempts", '{"answer": "\\u0000"}', 400),
        (f"{TASKS}/one-line/attempts", "[" * 100_000, 400),
        (f"{TASKS}/one-line/attempts", json.dumps({"answer": "x" * 100_001}), 413),
        (f"{TASKS}/one-line/attempts", " " * 3_000_000, 413),
        ("/api/tasks", "{}", 405),
    ],
    ids=range(11),
)
def test_a_bad_request_gets_an_error_in_json(api, path, body, status):
    reply = api.post(path, data=body, content_type="application/json")
    assert reply.status_code == status
    assert reply.json["error"]


def test_feedback_comes_in_the_language_asked_for(api):
    api.environ_base["HTTP_ACCEPT_LANGUAGE"] = "de-AT, en;q=0.5"
    assert "Aufruf:" in submit(api, "one-line", "w * x + b").json["checks"][0]["message"]


def test_a_fault_is_no_score_and_is_made_good_after_a_restart(open_school, sandbox):
    school = open_school(sandbox=NoSandbox("out of order"))
    api = signed_in(school)
    fault = submit(api, "one-line", "sigmoid(w * x + b)", "k")
    assert (fault.status_code, fault.json["state"]) == (503, "fault")
    assert score(api, "one-line") is None
    assert api.get(f"{TASKS}/predict-decisions").status_code == 503
    assert submit(api, "review-threshold", "0.1").json["passed"]

    school.sandbox = sandbox
    school.restart()
    restarted = school.app.test_client()
    restarted.environ_base.update(api.environ_base)
    with sweeping(school.app):
        wait_until(lambda: restarted.get(f"/api/attempts/{fault.json['id']}").status_code == 200)
    assert score(restarted, "one-line") == 1

"""Whole programs for the bundled code tasks, written unlike the solutions and their mistakes."""

import pytest

from graders.runtimes.python.session import Session
from graders.sandbox.values import plain

REVIEWS = """
import numpy as np

W = [0, 0, 1, 0, 2, 0, 1, 0, 1, 3, 2, 3, 4, 1, 5, 3, 2, 4]
S = [5, 4, 5, 5, 4, 3, 4, 5, 2, 4, 2, 1, 1, 3, 1, 2, 4, 1]
L = [0] * 10 + [1] * 8

def sigmoid(t):
    return 1 / (1 + np.exp(-t))
"""

BAD_REVIEWS = """
def train_logistic(data, target, lr, n):
    x, y = np.array(data), np.array(target)
    m = c = dm = dc = 0
    for epoch in range(n):
        p = sigmoid(m * x + c)
        dm, dc = np.mean((p - y) * x), np.mean(p - y)
        m, c = m - lr * dm, c - lr * dc
    return np.array([m, c])

m, c = train_logistic(W, L, 0.5, 2000)
for k in range(6):
    p = sigmoid(m * k + c)
    print(f"Schlechte Wörter: {k} -> {p:.2f},".replace(".", ","), "gut" if p < 0.5 else "schlecht")
"""

REVIEW_STARS = """
def train_logistic(rows, ys, rate, epochs):
    X = np.array(rows)
    w, b = np.zeros(X.shape[1]), 0
    for _ in range(epochs):
        e = sigmoid(X @ w + b) - ys
        w, b = w - rate * X.T @ e / len(X), b - rate * e.mean()
    return w, b

w, b = train_logistic(np.c_[W], L, 0.5, 2000)
print("ohne Sterne:", round(sigmoid(w @ [2] + b), 2))
w, b = train_logistic(np.c_[W, S], L, 0.5, 2000)
print("Gewichte:", w, b)
print("mit Sternen:", round(sigmoid(w @ [2, 5] + b), 2))
"""

PACKING_TIME = """
from statistics import fmean

def train_line(xs, ys, rate, epochs):
    w = b = 0
    for _ in range(epochs):
        gaps = [y - (w * x + b) for x, y in zip(xs, ys)]
        w += rate * fmean(gap * x for gap, x in zip(gaps, xs))
        b += rate * fmean(gaps)
    return [w, b]

if __name__ == "__main__":
    w, b = train_line([1, 2, 2, 3, 4, 5, 6, 8], [4, 5, 6, 7, 8, 10, 12, 14], 0.02, 2000)
    for n in 3, 7, 10:
        print(n, "Artikel:", round(w * n + b, 1), "Minuten")
"""

CHEAPEST_THRESHOLD = """
def total_cost(ps, ys, threshold, miss_cost, alarm_cost):
    total = 0
    for i in range(len(ps)):
        alarm = ps[i] >= threshold
        if alarm != ys[i]:
            total += alarm_cost if alarm else miss_cost
    return total

def best_threshold(ps, ys, thresholds, miss_cost, alarm_cost):
    thresholds.sort()
    best, lowest = None, float("inf")
    for t in thresholds:
        cost = total_cost(ps, ys, t, miss_cost, alarm_cost)
        if cost <= lowest:
            best, lowest = t, cost
    return best
"""

PROGRAMS = {
    "logistic-regression/bad-reviews": REVIEWS + BAD_REVIEWS,
    "logistic-regression/review-stars": REVIEWS + REVIEW_STARS,
    "linear-regression/packing-time": PACKING_TIME,
    "imbalanced-classes/cheapest-threshold": CHEAPEST_THRESHOLD,
}

STEP = "m, c = m - lr * dm, c - lr * dc"
EACH = "for u, v in zip(x, y): e = lr * (sigmoid(m * u + c) - v){}; m -= e * u; c -= e"
LOSS = "print(epoch, -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p)))"

# What is replaced in the program, by what, and the verdict.
EDITS = {
    "logistic-regression/bad-reviews": [
        ("1 / (1 + np.exp(-t))", "0.5 + np.tanh(t / 2) / 2", "right"),
        ("np.exp(-t)", "np.exp(-np.clip(t, -30, 30))", "right"),
        ("p = sigmoid(m * x + c)", "p = np.clip(sigmoid(m * x + c), 1e-7, 1 - 1e-7)", "right"),
        (STEP, f"{STEP}\n        if epoch % 100 == 0: {LOSS}", "right"),
        ("sigmoid(m * x + c)", "m * x + c", "no-sigmoid"),
        ("np.exp(-t)", "np.exp(t)", "sigmoid-sign"),
        ("(1 + np.exp(-t))", "1 + np.exp(-t)", "missing-parentheses"),
        ("p - y", "y - p", "gradient-sign"),
        ("np.mean", "np.sum", "sum-not-mean"),
        ("= np.mean((p - y) * x), ", "= dm + np.mean((p - y) * x), dc + ", "gradients-not-reset"),
        (STEP, EACH.format(""), "step-per-sample"),
        (STEP, EACH.format(" / len(x)"), "step-per-sample"),
        (STEP, "m -= lr * dm", "bias-not-updated"),
        (STEP, "m -= lr * dm; c -= lr * np.mean(sigmoid(m * x + c) - y)", "bias-from-new-weight"),
        ("(p - y)", "((p - y) * p * (1 - p))", "squared-error-gradient"),
        ("sigmoid(m * x + c)", "np.round(sigmoid(m * x + c))", "rounded-predictions"),
        ("sigmoid(m * x + c)", "1 * (m * x + c >= 0)", "rounded-predictions"),
        ("range(n)", "range(n - 1)", "epoch-too-few"),
        ("[m, c]", "[c, m]", "swapped-result"),
        ("np.array(data), np.array(target)", "np.array(W), np.array(L)", "arguments-ignored"),
        ("lr *", "0.5 *", "arguments-ignored"),
        ("p < 0.5", "p > 0.5", "decisions-inverted"),
        ("range(n)", "range(min(n, 1000))", "wrong"),
        (STEP, f"{STEP}\n        if abs(dm) + abs(dc) < 1e-6: break", "wrong"),
        ("np.array(data), np.array(target)", "np.array(data[:99]), np.array(target[:99])", "wrong"),
        ("np.array(data)", "np.array(data, dtype=int)", "wrong"),
        ("np.array(data)", "np.abs(data)", "wrong"),
        ("np.array(target)", "np.sort(target)", "wrong"),
        ("np.exp(-t)", "2.71828 ** -t", "wrong"),
        ("range(6)", "range(5)", "wrong"),
    ],
    "logistic-regression/review-stars": [
        ("return w, b", "return [w, float(b)]", "right"),
        ("X.shape[1]", "2", "two-features-only"),
        ("X @ w + b", "(X * w + b).sum(axis=1)", "bias-per-feature"),
        (" / len(X), b - rate * e.mean()", ", b - rate * e.sum()", "sum-not-mean"),
        ("[2, 5]", "[5, 2]", "features-swapped"),
        ("len(X)", "X.size", "wrong"),
    ],
    "linear-regression/packing-time": [
        ("fmean(", "sum(", "sum-not-mean"),
        ("+= rate", "-= rate", "gradient-sign"),
        ("rate *", "2 * rate *", "factor-two"),
        ("gap * x for", "gap for", "feature-missing"),
        ("range(epochs)", "range(min(epochs, 1000))", "wrong"),
    ],
    "imbalanced-classes/cheapest-threshold": [
        ("if alarm else", "if not alarm else", "costs-swapped"),
        (">= threshold", "> threshold", "on-the-threshold"),
        ("cost <= lowest", "cost < lowest", "tie-not-highest"),
        ("thresholds.sort()", "", "tie-not-highest"),
        ("return best", "return lowest", "returns-the-cost"),
        ('float("inf")', "999999", "wrong"),
    ],
}


@pytest.mark.parametrize("task", PROGRAMS)
def test_a_right_program_in_another_style_passes(judge, task):
    assert judge(task, PROGRAMS[task]) == "right"


@pytest.mark.parametrize(
    ("task", "old", "new", "verdict"), [(task, *edit) for task in EDITS for edit in EDITS[task]]
)
def test_a_change_is_judged_by_what_it_does(judge, task, old, new, verdict):
    assert old in PROGRAMS[task]
    assert judge(task, PROGRAMS[task].replace(old, new)) == verdict


def solved(task, sandbox, call):
    with Session(sandbox) as session:
        output = session.run(task.question.solution).output
        return output.splitlines(), plain(session.call(call).value)


def test_the_review_model_has_the_figures_that_the_tasks_quote(bundled, sandbox):
    call = "[w, b, *train_logistic(words, labels, 0.5, 5), sigmoid(b), sigmoid(w + b)]"
    lines, figures = solved(bundled.tasks["logistic-regression/bad-reviews"], sandbox, call)
    assert figures == pytest.approx(
        [1.50544, -2.92216, 0.42253, -0.33385, 0.05107, 0.19518], abs=5e-6
    )
    assert lines == [
        "bad words: 0 → 0.05, good",
        "bad words: 1 → 0.20, good",
        "bad words: 2 → 0.52, bad",
        "bad words: 3 → 0.83, bad",
        "bad words: 4 → 0.96, bad",
        "bad words: 5 → 0.99, bad",
    ]


def test_five_stars_outweigh_two_bad_words(bundled, sandbox):
    task = bundled.tasks["logistic-regression/review-stars"]
    lines, figures = solved(task, sandbox, "[*weights, b]")
    assert figures == pytest.approx([1.1263, -1.2981, 1.9033], abs=5e-5)
    assert lines == ["without stars: 0.52", "with stars: 0.09"]


def test_packing_has_the_figures_that_the_task_quotes(bundled, sandbox):
    task = bundled.tasks["linear-regression/packing-time"]
    lines, step = solved(task, sandbox, "train_line([1, 3], [4, 8], 0.1, 1)")
    assert step == pytest.approx((1.4, 0.6))
    assert lines == ["3 items: 7.0 minutes", "7 items: 12.9 minutes", "10 items: 17.3 minutes"]


def test_the_workshops_starter_prints_what_the_task_promises(bundled, sandbox):
    task = bundled.tasks["imbalanced-classes/cheapest-threshold"]
    trial = task.starter["en"][task.starter["en"].index("ps = ") :]
    with Session(sandbox) as session:
        assert session.run(task.question.solution + trial).output.split() == ["215", "0.1"]


@pytest.mark.parametrize(
    ("task", "english", "german"),
    [
        ("logistic-regression/bad-reviews", "words: 0 → 0.05, good", "Wörter: 0 → 0.05, gut"),
        ("logistic-regression/review-stars", "without stars: 0.52", "ohne Sterne: 0.52"),
        ("linear-regression/packing-time", "3 items: 7.0 minutes", "3 Artikel: 7.0 Minuten"),
    ],
)
def test_an_expected_line_is_shown_in_the_readers_language(grade, task, english, german):
    verdict = grade(task, "print('Hallo')")
    said = {language: str(verdict.report(language)) for language in ("en", "de")}
    assert english in said["en"] and german not in said["en"]
    assert german in said["de"] and english not in said["de"]

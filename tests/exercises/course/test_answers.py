"""Short answers to the bundled tasks, as learners would type them."""

import random

import pytest

ANSWERS = {
    "linear-regression/six-kilometres": {
        "26": "right",
        "26,0": "right",
        "18": "bias-missing",
        "51": "weight-and-bias-swapped",
        "42": "added-first",
        "25": "wrong",
    },
    "linear-regression/predict-loss": {
        "-1\n2\n-5\n10": "right",
        "1\n-2\n5\n10": "error-reversed",
        "-1\n2\n-5\n30": "sum-not-mean",
        "1\n4\n25\n10": "squares-printed",
    },
    "linear-regression/weight-gradient": {
        "x * (w * x + b - y)": "right",
        "p * x - y * x": "right",
        "abs(p - y) * x": "wrong",
        "x * (y - p)": "error-reversed",
        "(p - y) * x * 2": "factor-two",
        "w * x + b - y": "feature-missing",
    },
    "linear-regression/forgetful-loop": {
        "8: grad_b = grad_b + error": "right",
        "8: grad_b += x * error": "feature-in-bias",
        "8: grad_b = error": "wrong",
        "7: grad_w = error * x": "wrong",
    },
    "logistic-regression/one-line": {
        "sigmoid(b + x*w)": "right",
        "1 / (1 + math.e ** -(w * x + b))": "right",
        "(1 + math.tanh((w * x + b) / 2)) / 2": "right",
        "b + x * w": "no-sigmoid",
        "b + sigmoid(x * w)": "squashed-too-early",
        "sigmoid(-w * x - b)": "sigmoid-sign",
        "1 / (1 + 2.718 ** -(w * x + b))": "wrong",
        "y": "wrong",
    },
    "logistic-regression/predict-decisions": {
        "pass\npass\nblock": "right",
        "Pass, pass, block": "right",
        "pass\nblock\nblock": "nearly-is-not-enough",
        "pass\npass\npass": "score-for-probability",
        "block\nblock\nblock": "wrong",
    },
    "logistic-regression/friday-bug": {
        "10: p = 1/(1+math.exp(-z))": "right",
        "10: p = math.exp(z) / (math.exp(z) + 1)": "right",
        "10: p = (1 / 1 + math.exp(-z))": "still-above-one",
        "10: p = 1 - 1 / (1 + math.exp(-z))": "sigmoid-sign",
        "10: p = math.exp(z)": "one-dropped",
        "10: p = 1 / (1 + 2.718 ** -z)": "wrong",
        "10: p = 0.5 + z / 4": "wrong",
        "11: return p <= threshold": "wrong",
    },
    "logistic-regression/review-threshold": {
        "0.05108": "right",
        "0,1": "right",
        "0.19517": "right",
        "0.19518": "rounded-up",
        "0.20": "rounded-up",
        "0.05107": "flags-everything",
        "0.05": "flags-everything",
        "0.5": "too-high",
        "10": "not-a-probability",
    },
    "imbalanced-classes/count-outcomes": {
        "3 1 2": "right",
        "2 2 2": "on-the-threshold",
        "3 2 1": "errors-swapped",
    },
    "imbalanced-classes/recall": {
        "1 - missed / (missed + caught)": "right",
        "caught / (false_alarms + caught)": "precision-instead",
        "caught / missed": "part-by-part",
        "100 * caught / (caught + missed)": "wrong",
    },
    "imbalanced-classes/proud-report": {
        "6: return sum(alarms) / len(alarms)": "right",
        "6: return caught / len(ps)": "all-payments",
        "6: return caught / caught": "real-alarms-only",
        "2: alarms = [y for p, y in zip(ps, ys) if p > threshold]": "wrong",
    },
    "imbalanced-classes/real-alarms": {
        "0.15": "right",
        str(90 / (90 + 495)): "right",
        "0.9": "recall-instead",
        "0.95": "rarity-ignored",
        "0.18": "false-alarms-only",
        "0.16": "wrong",
    },
    "imbalanced-classes/break-even": {
        "0.25": "right",
        "0.75": "costs-swapped",
        "0.33": "plain-ratio",
        "0.5": "costs-ignored",
    },
}

RIGHT_OPTIONS = {
    "linear-regression/quiz-1": ["cannot cancel"],
    "linear-regression/quiz-2": ["smaller learning rate"],
    "linear-regression/quiz-3": ["adds 3 minutes", "deserves more trust"],
    "logistic-regression/quiz-1": ["leaves the range"],
    "logistic-regression/quiz-2": ["0 going to 0.5"],
    "logistic-regression/quiz-3": ["prediction goes through"],
    "logistic-regression/quiz-4": ["more frauds and blocks more"],
    "logistic-regression/quiz-5": ["Only middling"],
    "imbalanced-classes/quiz-1": ["Very little"],
    "imbalanced-classes/quiz-2": ["recall rises", "false alarms rise"],
    "imbalanced-classes/quiz-3": ["precision falls"],
}


@pytest.mark.parametrize("task", ANSWERS)
def test_right_answers_pass_and_wrong_ones_are_named(judge, task):
    assert {answer: judge(task, answer) for answer in ANSWERS[task]} == ANSWERS[task]


@pytest.mark.parametrize("task", RIGHT_OPTIONS)
def test_a_quiz_accepts_its_right_options_alone(bundled, judge, task):
    options = bundled.tasks[task].question.options
    right = [o.id for o in options if any(words in o.text["en"] for words in RIGHT_OPTIONS[task])]
    assert judge(task, ",".join(right)) == "right"
    assert {judge(task, option.id) for option in options if [option.id] != right} == {"wrong"}


@pytest.mark.parametrize(
    "task",
    [
        "linear-regression/predict-loss",
        "logistic-regression/predict-decisions",
        "imbalanced-classes/count-outcomes",
    ],
)
def test_variants_differ_and_each_tells_the_misreadings_apart(bundled, sandbox, task):
    question = bundled.tasks[task].question
    keys = set()
    for variant in range(1, 13):
        keys.add(key := question.key(sandbox, variant))
        misread = [question.vary(wrong.source, sandbox, variant) for wrong in question.mistakes]
        outputs = {question.run(sandbox, listing).output.rstrip() for listing in misread}
        assert len(outputs - {key}) == len(misread)
    assert len(keys) >= 6


def test_no_variant_has_a_payment_too_close_to_call(bundled):
    names = {}
    exec(bundled.tasks["logistic-regression/predict-decisions"].question.variants, names)
    for seed in range(200):
        w, b, payments = names["variant"](random.Random(seed)).values()
        assert min(abs(w * x + b) for x in payments) > 0.099

"""The figures that the bundled lessons print and quote."""

import re

import pytest

from graders.text import LANGUAGES

LINEAR, LOGISTIC, IMBALANCED = "linear-regression", "logistic-regression", "imbalanced-classes"

PRINTED = {
    (LINEAR, 1): ["1 9 12", "10 45 38"],
    (LINEAR, 2): ["10.75"],
    (LINEAR, 3): ["23.00", "23.00"],
    (LINEAR, 4): [
        "1 1.48 0.25 303.41",
        "10 4.23 0.84 19.04",
        "100 4.06 2.38 13.57",
        "1000 3.11 8.56 2.40",
        "3000 2.95 9.61 2.15",
    ],
    (LINEAR, 5): ["0.0001 350.50", "0.01 13.57", "0.05 4.22", "0.06 91638526.98"],
    (LINEAR, 6): ["1.5", "1.8"],
    (LOGISTIC, 1): [
        "20 8",
        "0.4 0.03",
        "9.0 1.24",
        "3.75",
        "2 9 0.8 3.6",
        "7.31",
        "5 9 0.8 3.6 4.1 5.0 6.0",
    ],
    (LOGISTIC, 3): ["-4 0.02", "-2 0.12", "0 0.50", "2 0.88", "4 0.98"],
    (LOGISTIC, 4): ["1 -2.68 0.06", "3 -0.16 0.46", "5 2.37 0.91"],
    (LOGISTIC, 5): [
        "10 0.5895 0.2139 -0.1837",
        "100 0.3899 0.5246 -1.4580",
        "1000 0.2906 1.1696 -3.6490",
        "3000 0.2897 1.2624 -3.9459",
        "3.13",
        "1 9 0.8",
    ],
    (LOGISTIC, 7): ["0.3 1 2", "0.5 1 1", "0.7 2 0", "0.9 3 0"],
    (LOGISTIC, 9): [
        *["0.5 0.7 0.25", "0.1 2.3 0.81", "0.01 4.6 0.98", "0.001 6.9 1.00"],
        *["1 0.40", "2 -2.90", "3 24.13", "4 -197.43", "5 1618.91"],
        "0.71 0.26 0.04",
    ],
    (IMBALANCED, 1): ["10000 100", "1.65 -7.88", "0.009"],
    (IMBALANCED, 2): ["99.20", "99.00"],
    (IMBALANCED, 3): ["26 74", "6 9894"],
    (IMBALANCED, 4): ["0.50 0.81 0.26", "0.20 0.59 0.41", "0.05 0.30 0.63", "0.01 0.09 0.85"],
    (IMBALANCED, 5): [
        "0.500 7060 99.20",
        "0.200 5750 99.12",
        "0.100 4985 98.85",
        "0.050 4245 98.17",
        "0.020 3905 96.15",
        "0.010 5485 91.73",
        "0.005 9755 81.57",
        "3.0",
        "6.5",
    ],
    (IMBALANCED, 6): [
        "0.17 0.78 3975 0.5 7500",
        "0.15 0.69 4955 0.5 6690",
        "0.18 0.78 3895 0.5 7155",
    ],
}

QUOTED = {
    (LINEAR, 4): ["2.95", "20", "9.6"],
    (LINEAR, 6): ["2.95", "5.03"],
    (LOGISTIC, 1): ["0.03", "1.24", "3.75", "7.31"],
    (LOGISTIC, 4): ["0.06", "0.46"],
    (LOGISTIC, 5): ["3.13", "0.8"],
    (LOGISTIC, 8): ["40", "1"],
    (IMBALANCED, 4): ["85", "11"],
    (IMBALANCED, 5): ["0.02", "3905", "7060", "9500"],
}


def test_the_lessons_come_in_teaching_order(bundled):
    assert list(bundled.lessons) == [LINEAR, LOGISTIC, IMBALANCED]


@pytest.mark.parametrize("lesson", [LINEAR, LOGISTIC, IMBALANCED])
def test_each_lesson_has_every_main_kind_of_task(bundled, lesson):
    kinds = {task.kind for task in bundled.lessons[lesson].tasks}
    assert kinds == {"choice", "code", "fill-in", "find-bug", "number", "predict"}


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(("lesson", "section"), PRINTED)
def test_the_listings_print_these_figures(read, lesson, section, language):
    assert read(lesson, section, language)[1] == PRINTED[lesson, section]


@pytest.mark.parametrize(("language", "point"), [("en", "."), ("de", ",")])
@pytest.mark.parametrize(("lesson", "section"), QUOTED)
def test_the_text_quotes_these_figures(read, lesson, section, language, point):
    numbers = re.findall(r"\d+(?:[.,]\d+)?", read(lesson, section, language)[0])
    assert {figure.replace(".", point) for figure in QUOTED[lesson, section]} <= set(numbers)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_lessons_own_code_survives_extreme_scores(bundled, language):
    names = {}
    text = bundled.lessons[LOGISTIC].text[language]
    for listing in re.findall(r"```python\n(.*?)```", text, re.DOTALL):
        exec(listing, names)
    assert (names["sigmoid"](-800), names["sigmoid"](800)) == (0, 1)
    assert 30 < names["log_loss"]([40, -800], [0, 1], names["w"], names["b"]) < 40
    assert names["softmax"]([1000, 0]) == [1, 0]

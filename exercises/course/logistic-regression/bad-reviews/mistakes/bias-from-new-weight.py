"""en: The bias step uses the new weight

You change `w` and then predict again to find the step for `b`. Both steps of an epoch should
come from the same predictions, made before either number changes.

de: Der Schritt für den Bias nutzt schon das neue Gewicht

Du änderst `w` und berechnest dann für den Schritt von `b` neue Vorhersagen. Beide Schritte
einer Epoche sollen aus denselben Vorhersagen stammen, und zwar aus denen vor der Änderung.
"""

import math

words = [0, 0, 1, 0, 2, 0, 1, 0, 1, 3, 2, 3, 4, 1, 5, 3, 2, 4]
labels = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1]


def sigmoid(z):
    return 1 / (1 + math.exp(-z))


def train_logistic(xs, ys, rate, epochs):
    w = b = 0.0
    for _ in range(epochs):
        w -= rate * sum((sigmoid(w * x + b) - y) * x for x, y in zip(xs, ys)) / len(xs)
        b -= rate * sum(sigmoid(w * x + b) - y for x, y in zip(xs, ys)) / len(xs)
    return w, b


w, b = train_logistic(words, labels, 0.5, 2000)
for count in range(6):
    p = sigmoid(w * count + b)
    decision = "bad" if p >= 0.5 else "good"
    print(f"bad words: {count} → {p:.2f}, {decision}")

"""en: The bias never moves

Your `b` comes back as 0, just as it started. The curve can then get steeper but cannot shift
sideways. The bias has a gradient and a step of its own.

de: Der Bias bewegt sich nicht

Dein `b` kommt als 0 zurück, so wie es angefangen hat. Die Kurve kann dann steiler werden, sich
aber nicht seitlich verschieben. Der Bias hat einen eigenen Gradienten und einen eigenen
Schritt.
"""

import math

words = [0, 0, 1, 0, 2, 0, 1, 0, 1, 3, 2, 3, 4, 1, 5, 3, 2, 4]
labels = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1]


def sigmoid(z):
    return 1 / (1 + math.exp(-z))


def train_logistic(xs, ys, rate, epochs):
    w = b = 0.0
    for _ in range(epochs):
        grad_w = 0.0
        for x, y in zip(xs, ys):
            error = sigmoid(w * x + b) - y
            grad_w += error * x
        w -= rate * grad_w / len(xs)
    return w, b


w, b = train_logistic(words, labels, 0.5, 2000)
for count in range(6):
    p = sigmoid(w * count + b)
    decision = "bad" if p >= 0.5 else "good"
    print(f"bad words: {count} → {p:.2f}, {decision}")

"""en: Good and bad are swapped

Your probabilities are right, but you praise the reviews that complain most. The model gives the
probability of label 1. Which kind of review has that label?

de: Gut und schlecht sind vertauscht

Deine Wahrscheinlichkeiten stimmen, aber ausgerechnet die Bewertungen mit den meisten
Beschwerden gelten als gut. Das Modell liefert die Wahrscheinlichkeit für das Label 1. Welche
Bewertungen tragen dieses Label?
"""

import math

words = [0, 0, 1, 0, 2, 0, 1, 0, 1, 3, 2, 3, 4, 1, 5, 3, 2, 4]
labels = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1]


def sigmoid(z):
    return 1 / (1 + math.exp(-z))


def train_logistic(xs, ys, rate, epochs):
    w = b = 0.0
    for _ in range(epochs):
        grad_w = grad_b = 0.0
        for x, y in zip(xs, ys):
            error = sigmoid(w * x + b) - y
            grad_w += error * x
            grad_b += error
        w -= rate * grad_w / len(xs)
        b -= rate * grad_b / len(xs)
    return w, b


w, b = train_logistic(words, labels, 0.5, 2000)
for count in range(6):
    p = sigmoid(w * count + b)
    decision = "good" if p >= 0.5 else "bad"
    print(f"bad words: {count} → {p:.2f}, {decision}")

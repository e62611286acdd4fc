"""en: Training fits a straight line

Your loop takes the error from the raw score, as linear regression does, and the weights may
even grow until they overflow. The label is 0 or 1. What does the score have to become before
you compare the two?

de: Das Training passt eine Gerade an

Deine Schleife berechnet den Fehler aus dem rohen Score, wie bei der linearen Regression. Die
Gewichte können dabei sogar bis zum Überlauf wachsen. Das Label ist 0 oder 1. Was muss aus dem
Score werden, bevor du beide vergleichst?
"""

import math

words = [0, 0, 1, 0, 2, 0, 1, 0, 1, 3, 2, 3, 4, 1, 5, 3, 2, 4]
stars = [5, 4, 5, 5, 4, 3, 4, 5, 2, 4, 2, 1, 1, 3, 1, 2, 4, 1]
labels = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1]


def sigmoid(z):
    return 1 / (1 + math.exp(-z))


def probability(row, weights, b):
    return sigmoid(sum(w * x for w, x in zip(weights, row)) + b)


def train_logistic(rows, ys, rate, epochs):
    weights = [0.0] * len(rows[0])
    b = 0.0
    for _ in range(epochs):
        scores = [sum(w * x for w, x in zip(weights, row)) + b for row in rows]
        errors = [z - y for z, y in zip(scores, ys)]
        for j in range(len(weights)):
            weights[j] -= rate * sum(e * row[j] for e, row in zip(errors, rows)) / len(rows)
        b -= rate * sum(errors) / len(rows)
    return weights, b


RATE, EPOCHS = 0.5, 2000
weights, b = train_logistic([[count] for count in words], labels, RATE, EPOCHS)
print(f"without stars: {probability([2], weights, b):.2f}")
weights, b = train_logistic([list(pair) for pair in zip(words, stars)], labels, RATE, EPOCHS)
print(f"with stars: {probability([2, 5], weights, b):.2f}")

import math

words = [0, 0, 1, 0, 2, 0, 1, 0, 1, 3, 2, 3, 4, 1, 5, 3, 2, 4]
stars = [5, 4, 5, 5, 4, 3, 4, 5, 2, 4, 2, 1, 1, 3, 1, 2, 4, 1]
labels = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1]


def sigmoid(z):
    return 1 / (1 + math.exp(-z))


def train_logistic(rows, ys, rate, epochs):
    # Gib die Liste der Gewichte und b zurück.
    ...


# Trainiere ohne und mit Sternen und gib die beiden Zeilen aus.

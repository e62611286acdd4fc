import math

# Je Bewertung: schlechte Wörter und Label (1 schlecht, 0 gut).
words = [0, 0, 1, 0, 2, 0, 1, 0, 1, 3, 2, 3, 4, 1, 5, 3, 2, 4]
labels = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1]


def sigmoid(z):
    # Gib die Wahrscheinlichkeit zum Score z zurück.
    ...


def train_logistic(xs, ys, rate, epochs):
    # Gib w und b zurück.
    ...


# Trainiere das Modell und gib die sechs Zeilen aus.

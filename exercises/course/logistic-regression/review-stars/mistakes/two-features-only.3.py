import math

words = [0, 0, 1, 0, 2, 0, 1, 0, 1, 3, 2, 3, 4, 1, 5, 3, 2, 4]
stars = [5, 4, 5, 5, 4, 3, 4, 5, 2, 4, 2, 1, 1, 3, 1, 2, 4, 1]
labels = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1]


def sigmoid(z):
    return 1 / (1 + math.exp(-z))


def probability(row, weights, b):
    return sigmoid(sum(w * x for w, x in zip(weights, row)) + b)


def train_logistic(rows, ys, rate, epochs):
    weights = [0.0] * min(2, len(rows[0]))
    b = 0.0
    for _ in range(epochs):
        errors = [probability(row, weights, b) - y for row, y in zip(rows, ys)]
        for j in range(len(weights)):
            weights[j] -= rate * sum(e * row[j] for e, row in zip(errors, rows)) / len(rows)
        b -= rate * sum(errors) / len(rows)
    return weights, b


RATE, EPOCHS = 0.5, 2000
weights, b = train_logistic([[count] for count in words], labels, RATE, EPOCHS)
print(f"without stars: {probability([2], weights, b):.2f}")
weights, b = train_logistic([list(pair) for pair in zip(words, stars)], labels, RATE, EPOCHS)
print(f"with stars: {probability([2, 5], weights, b):.2f}")

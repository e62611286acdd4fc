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
        b += rate * grad_b / len(xs)
    return w, b


w, b = train_logistic(words, labels, 0.5, 2000)
for count in range(6):
    p = sigmoid(w * count + b)
    decision = "bad" if p >= 0.5 else "good"
    print(f"bad words: {count} → {p:.2f}, {decision}")

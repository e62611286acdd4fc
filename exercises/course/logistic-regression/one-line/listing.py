import math


def sigmoid(z):
    return 1 / (1 + math.exp(-z))


def train_logistic(xs, ys, rate, epochs):
    w = b = 0.0
    for _ in range(epochs):
        grad_w = grad_b = 0.0
        for x, y in zip(xs, ys):
            p = ____
            grad_w += (p - y) * x
            grad_b += p - y
        w -= rate * grad_w / len(xs)
        b -= rate * grad_b / len(xs)
    return w, b

def train_line(xs, ys, rate, epochs):
    w = b = 0.0
    for _ in range(epochs):
        grad_w = grad_b = 0.0
        for x, y in zip(xs, ys):
            error = w * x + b - y
            grad_w += error * x
            grad_b = error
        w -= rate * grad_w / len(xs)
        b -= rate * grad_b / len(xs)
    return w, b

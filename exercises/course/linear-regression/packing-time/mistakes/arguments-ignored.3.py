items = [1, 2, 2, 3, 4, 5, 6, 8]
minutes = [4, 5, 6, 7, 8, 10, 12, 14]


def train_line(xs, ys, rate, epochs):
    w = b = 0.0
    for _ in range(epochs):
        grad_w = grad_b = 0.0
        for x, y in zip(xs, ys):
            error = w * x + b - y
            grad_w += error * x
            grad_b += error
        w -= 0.02 * grad_w / len(xs)
        b -= 0.02 * grad_b / len(xs)
    return w, b


w, b = train_line(items, minutes, 0.02, 2000)
for count in [3, 7, 10]:
    print(f"{count} items: {w * count + b:.1f} minutes")

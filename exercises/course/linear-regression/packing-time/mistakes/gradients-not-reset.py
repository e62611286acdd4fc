"""en: Old gradients pile up

Your first epoch is right. In the second, the totals still hold the errors of the first, though
the line has moved since. Where do your totals start from zero?

de: Alte Gradienten sammeln sich an

Deine erste Epoche stimmt. In der zweiten stecken in den Summen noch die Fehler der ersten,
obwohl sich die Gerade inzwischen bewegt hat. Wo beginnen deine Summen bei null?
"""

items = [1, 2, 2, 3, 4, 5, 6, 8]
minutes = [4, 5, 6, 7, 8, 10, 12, 14]


def train_line(xs, ys, rate, epochs):
    w = b = 0.0
    grad_w = grad_b = 0.0
    for _ in range(epochs):
        for x, y in zip(xs, ys):
            error = w * x + b - y
            grad_w += error * x
            grad_b += error
        w -= rate * grad_w / len(xs)
        b -= rate * grad_b / len(xs)
    return w, b


w, b = train_line(items, minutes, 0.02, 2000)
for count in [3, 7, 10]:
    print(f"{count} items: {w * count + b:.1f} minutes")

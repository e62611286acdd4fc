"""en: A sum where the mean belongs

Your step grows with the number of examples, and with enough of them training diverges. Both
gradients should be averages.

de: Summe statt Mittelwert

Dein Schritt wächst mit der Zahl der Beispiele, und sind es genug, divergiert das Training.
Beide Gradienten sollen Durchschnitte sein.
"""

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
        w -= rate * grad_w
        b -= rate * grad_b
    return w, b


w, b = train_line(items, minutes, 0.02, 2000)
for count in [3, 7, 10]:
    print(f"{count} items: {w * count + b:.1f} minutes")

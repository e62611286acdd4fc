"""en: The feature is missing from the weight's gradient

The mean error alone is the gradient for the bias. The weight acts more strongly on some
examples than on others, and its gradient has to reflect that.

de: Im Gradienten des Gewichts fehlt das Merkmal

Der mittlere Fehler allein ist der Gradient für den Bias. Das Gewicht wirkt auf manche Beispiele
stärker als auf andere, und das muss sich in seinem Gradienten zeigen.
"""

items = [1, 2, 2, 3, 4, 5, 6, 8]
minutes = [4, 5, 6, 7, 8, 10, 12, 14]


def train_line(xs, ys, rate, epochs):
    w = b = 0.0
    for _ in range(epochs):
        grad_w = grad_b = 0.0
        for x, y in zip(xs, ys):
            error = w * x + b - y
            grad_w += error
            grad_b += error
        w -= rate * grad_w / len(xs)
        b -= rate * grad_b / len(xs)
    return w, b


w, b = train_line(items, minutes, 0.02, 2000)
for count in [3, 7, 10]:
    print(f"{count} items: {w * count + b:.1f} minutes")

"""en: The function ignores an argument

Your function only suits these eight orders with these settings. Somewhere it uses a fixed
number or a variable from outside in place of what it was given.

de: Die Funktion ignoriert ein Argument

Deine Funktion passt nur zu diesen acht Bestellungen mit diesen Einstellungen. Irgendwo
verwendet sie eine feste Zahl oder eine Variable von außen statt dessen, was ihr übergeben
wurde.
"""

items = [1, 2, 2, 3, 4, 5, 6, 8]
minutes = [4, 5, 6, 7, 8, 10, 12, 14]


def train_line(xs, ys, rate, epochs):
    w = b = 0.0
    for _ in range(epochs):
        grad_w = grad_b = 0.0
        for x, y in zip(items, minutes):
            error = w * x + b - y
            grad_w += error * x
            grad_b += error
        w -= rate * grad_w / len(items)
        b -= rate * grad_b / len(items)
    return w, b


w, b = train_line(items, minutes, 0.02, 2000)
for count in [3, 7, 10]:
    print(f"{count} items: {w * count + b:.1f} minutes")

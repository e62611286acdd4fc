"""en: The bias never moves

Your `b` stays 0, so your line always passes through the origin, as if the box took no time. The
bias needs a step of its own.

de: Der Bias bewegt sich nicht

Dein `b` bleibt 0. Deine Gerade geht also immer durch den Ursprung, als bräuchte der Karton
keine Zeit. Der Bias braucht einen eigenen Schritt.
"""

items = [1, 2, 2, 3, 4, 5, 6, 8]
minutes = [4, 5, 6, 7, 8, 10, 12, 14]


def train_line(xs, ys, rate, epochs):
    w = b = 0.0
    for _ in range(epochs):
        grad_w = 0.0
        for x, y in zip(xs, ys):
            error = w * x + b - y
            grad_w += error * x
        w -= rate * grad_w / len(xs)
    return w, b


w, b = train_line(items, minutes, 0.02, 2000)
for count in [3, 7, 10]:
    print(f"{count} items: {w * count + b:.1f} minutes")

"""en: A step after every example

You move the line while you are still going through the examples. An epoch should judge the same
line on all of them and then take one step. Check what is inside your inner loop.

de: Ein Schritt nach jedem Beispiel

Du verschiebst die Gerade, während du noch die Beispiele durchgehst. Eine Epoche soll dieselbe
Gerade an allen Beispielen messen und dann einen Schritt machen. Prüfe, was in deiner inneren
Schleife steht.
"""

items = [1, 2, 2, 3, 4, 5, 6, 8]
minutes = [4, 5, 6, 7, 8, 10, 12, 14]


def train_line(xs, ys, rate, epochs):
    w = b = 0.0
    for _ in range(epochs):
        for x, y in zip(xs, ys):
            error = w * x + b - y
            w -= rate * error * x
            b -= rate * error
    return w, b


w, b = train_line(items, minutes, 0.02, 2000)
for count in [3, 7, 10]:
    print(f"{count} items: {w * count + b:.1f} minutes")

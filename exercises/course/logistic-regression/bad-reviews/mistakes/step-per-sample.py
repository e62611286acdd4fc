"""en: A step after every example

You change the model while you are still going through the examples, so each one meets a
different model. That is a real method, stochastic gradient descent, but here an epoch looks at
all the examples and then takes one step. Check what is inside your inner loop.

de: Ein Schritt nach jedem Beispiel

Du änderst das Modell, während du noch die Beispiele durchgehst. So trifft jedes Beispiel auf
ein anderes Modell. Dieses Verfahren gibt es wirklich, es heißt stochastischer
Gradientenabstieg. Hier soll eine Epoche aber erst alle Beispiele ansehen und dann einen Schritt
machen. Prüfe, was in deiner inneren Schleife steht.
"""

import math

words = [0, 0, 1, 0, 2, 0, 1, 0, 1, 3, 2, 3, 4, 1, 5, 3, 2, 4]
labels = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1]


def sigmoid(z):
    return 1 / (1 + math.exp(-z))


def train_logistic(xs, ys, rate, epochs):
    w = b = 0.0
    for _ in range(epochs):
        for x, y in zip(xs, ys):
            error = sigmoid(w * x + b) - y
            w -= rate * error * x
            b -= rate * error
    return w, b


w, b = train_logistic(words, labels, 0.5, 2000)
for count in range(6):
    p = sigmoid(w * count + b)
    decision = "bad" if p >= 0.5 else "good"
    print(f"bad words: {count} → {p:.2f}, {decision}")

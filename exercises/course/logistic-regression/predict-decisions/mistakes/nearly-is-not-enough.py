"""en: Close to the threshold is still below it

You blocked a payment whose probability is just under the threshold. The program does not round.
Work out the scores to two decimals and look at their signs.

de: Knapp unter der Schwelle ist unter der Schwelle

Du hast eine Zahlung gesperrt, deren Wahrscheinlichkeit knapp unter der Schwelle liegt. Das
Programm rundet nicht. Rechne die Scores auf zwei Nachkommastellen aus und sieh dir ihre
Vorzeichen an.
"""

import math

w = 1.26
b = -3.95
threshold = 0.5
payments = [1.5, 3.0, 3.5]

for x in payments:
    z = w * x + b
    p = 1 / (1 + math.exp(-z))
    print("block" if round(p, 1) >= threshold else "pass")

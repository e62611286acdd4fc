"""en: You compared the score with the threshold

The threshold applies to the probability `p`, not to the score `z`. What does the sigmoid make
of a score that is only a little above 0?

de: Du hast den Score mit der Schwelle verglichen

Die Schwelle gilt für die Wahrscheinlichkeit `p`, nicht für den Score `z`. Was macht die
Sigmoidfunktion aus einem Score, der nur wenig über 0 liegt?
"""

import math

w = 1.26
b = -3.95
threshold = 0.5
payments = [1.5, 3.0, 3.5]

for x in payments:
    z = w * x + b
    p = 1 / (1 + math.exp(-z))
    print("block" if z >= threshold else "pass")

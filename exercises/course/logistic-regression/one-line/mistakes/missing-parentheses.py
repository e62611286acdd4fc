"""en: The sigmoid is always above 1

Python divides before it adds. A fraction bar holds its whole denominator together; the `/` does
not. Work out by hand what your formula gives for a score of 0.

de: Die Sigmoidfunktion liegt immer über 1

In Python gilt Punkt vor Strich. Ein Bruchstrich hält den ganzen Nenner zusammen, das Zeichen
`/` nicht. Rechne von Hand nach, was deine Formel beim Score 0 ergibt.
"""

1 / 1 + math.exp(-(w * x + b))

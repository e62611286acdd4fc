"""en: The bias goes uphill

Now every delivery counts, but with the wrong sign. The step further down already subtracts the
gradient.

de: Der Bias läuft bergauf

Jetzt zählt jede Lieferung, aber mit dem falschen Vorzeichen. Der Schritt weiter unten zieht den
Gradienten bereits ab.
"""

grad_b -= error

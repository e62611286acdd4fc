"""en: The bias gets the weight's gradient

Now every delivery counts, but the bias acts equally on long trips and short ones. The distance
has no place in its gradient.

de: Der Bias bekommt den Gradienten des Gewichts

Jetzt zählt jede Lieferung, aber der Bias wirkt auf lange und kurze Fahrten gleich. Die
Entfernung hat in seinem Gradienten nichts zu suchen.
"""

grad_b += error * x

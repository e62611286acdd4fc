"""en: The feature is missing from the weight's gradient

The mean error alone is the gradient for the bias. The weight acts more strongly on some
examples than on others, and its gradient has to reflect that.

de: Im Gradienten des Gewichts fehlt das Merkmal

Der mittlere Fehler allein ist der Gradient für den Bias. Das Gewicht wirkt auf manche Beispiele
stärker als auf andere, und das muss sich in seinem Gradienten zeigen.
"""

p - y

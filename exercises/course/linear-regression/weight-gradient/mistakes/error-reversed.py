"""en: The error has the wrong sign

The size is right, but the direction is not. If the prediction is too high, the gradient should
be positive, so that a step against it lowers the weight.

de: Der Fehler hat das falsche Vorzeichen

Die Größe stimmt, die Richtung nicht. Ist die Vorhersage zu hoch, soll der Gradient positiv
sein, damit ein Schritt in die Gegenrichtung das Gewicht verkleinert.
"""

(y - p) * x

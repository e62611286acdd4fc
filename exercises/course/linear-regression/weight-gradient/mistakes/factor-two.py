"""en: The factor 2 is still there

This is the exact slope of the loss, so your maths is right. Here we leave the 2 out, since the
learning rate sets the size of the step anyway.

de: Der Faktor 2 ist noch da

Das ist die exakte Steigung des Verlusts, du hast also richtig gerechnet. Wir lassen die 2 hier
aber weg, weil ohnehin die Lernrate die Schrittweite bestimmt.
"""

2 * (p - y) * x

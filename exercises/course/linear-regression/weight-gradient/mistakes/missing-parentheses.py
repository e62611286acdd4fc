"""en: Only the label is multiplied

Python multiplies before it subtracts. The whole error should be multiplied.

de: Nur das Label wird multipliziert

In Python gilt Punkt vor Strich. Multipliziert werden soll aber der ganze Fehler.
"""

p - y * x

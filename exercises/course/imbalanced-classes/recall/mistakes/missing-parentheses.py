"""en: The denominator falls apart

Python divides before it adds, so only the first count ends up below the fraction bar.

de: Der Nenner fällt auseinander

In Python gilt Punkt vor Strich, deshalb landet nur die erste Anzahl unter dem Bruchstrich.
"""

caught / caught + missed

"""en: This is still the straight line

Your `p` can be below 0 or above 1, so it is a score and not yet a probability. One step is
missing.

de: Das ist noch die Gerade

Dein `p` kann kleiner als 0 oder größer als 1 werden. Es ist also ein Score und noch keine
Wahrscheinlichkeit. Ein Schritt fehlt.
"""

w * x + b

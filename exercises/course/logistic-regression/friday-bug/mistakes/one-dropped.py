"""en: Part of the denominator is gone

Your `p` now rises with the score, but it does not stop at 1. Compare your denominator with the
sigmoid's.

de: Ein Teil des Nenners fehlt

Dein `p` steigt jetzt mit dem Score, macht aber bei 1 nicht halt. Vergleiche deinen Nenner mit
dem der Sigmoidfunktion.
"""

p = 1 / math.exp(-z)

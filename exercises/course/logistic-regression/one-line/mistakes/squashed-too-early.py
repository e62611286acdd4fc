"""en: Only a part goes through the sigmoid

Whatever you add or multiply after the sigmoid can push `p` out of the range from 0 to 1 again.
Which step has to come last?

de: Nur ein Teil geht durch die Sigmoidfunktion

Was du nach der Sigmoidfunktion noch addierst oder multiplizierst, kann `p` wieder aus dem
Bereich von 0 bis 1 schieben. Welcher Schritt muss der letzte sein?
"""

sigmoid(w * x) + b

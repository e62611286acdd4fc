"""en: The errors have the wrong sign

Your loss is right, because squaring hides the sign. But look again at what is subtracted from
what.

de: Die Fehler haben das falsche Vorzeichen

Dein Verlust stimmt, weil das Quadrieren das Vorzeichen verschluckt. Sieh aber noch einmal nach,
was wovon abgezogen wird.
"""

w = 2
b = 10
km = [1, 4, 6]
minutes = [13, 16, 27]

total = 0
for x, y in zip(km, minutes):
    error = y - (w * x + b)
    print(error)
    total += error**2
print(round(total / len(km)))

"""en: The last line is a mean

Your errors and their squares are right. The last line does one more thing with the total.

de: Die letzte Zeile ist ein Mittelwert

Deine Fehler und ihre Quadrate stimmen. Die letzte Zeile macht mit der Summe aber noch etwas.
"""

w = 2
b = 10
km = [1, 4, 6]
minutes = [13, 16, 27]

total = 0
for x, y in zip(km, minutes):
    error = w * x + b - y
    print(error)
    total += error**2
print(total)

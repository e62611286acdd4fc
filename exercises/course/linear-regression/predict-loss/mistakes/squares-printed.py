"""en: The errors are printed before squaring

Your loss is right. But `error**2` leaves `error` as it is, and the loop prints `error`.

de: Die Fehler werden unquadriert ausgegeben

Dein Verlust stimmt. Aber `error**2` lässt `error` unverändert, und die Schleife gibt `error`
aus.
"""

w = 2
b = 10
km = [1, 4, 6]
minutes = [13, 16, 27]

total = 0
for x, y in zip(km, minutes):
    error = w * x + b - y
    print(error**2)
    total += error**2
print(round(total / len(km)))

w = 2
b = 10
km = [1, 4, 6]
minutes = [13, 16, 27]

total = 0
for x, y in zip(km, minutes):
    error = w * x + b - y
    print(error)
    total += error**2
print(round(total / len(km)))

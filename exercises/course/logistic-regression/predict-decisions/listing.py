import math

w = 1.26
b = -3.95
threshold = 0.5
payments = [1.5, 3.0, 3.5]

for x in payments:
    z = w * x + b
    p = 1 / (1 + math.exp(-z))
    print("block" if p >= threshold else "pass")

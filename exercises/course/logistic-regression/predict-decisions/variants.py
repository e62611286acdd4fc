# Scores just below and just above the boundary, which bring out the two misreadings.
CLOSE = [(-0.18, -0.1), (0.15, 0.45)]
CLEAR = [(-2.5, -1), (1, 3)]


def variant(rng):
    while True:
        w, b = rng.randint(110, 150) / 100, -rng.randint(340, 460) / 100
        amounts = [tenths / 10 for tenths in range(5, 80)]
        groups = [
            [x for x in amounts if low < w * x + b < high]
            for low, high in [*CLOSE, *rng.choices(CLEAR, k=2)]
        ]
        payments = sorted({rng.choice(group) for group in groups if group})
        if len(payments) == len(groups):
            rng.shuffle(payments)
            return {"w": w, "b": b, "payments": payments}

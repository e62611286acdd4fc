def call(rng):
    prices = [rng.randint(50, 4000) / 100 for _ in range(rng.randint(1, 5))]
    return f"to_pay({prices}, {rng.choice([0, 5, 10, 15, 25, 50])})"

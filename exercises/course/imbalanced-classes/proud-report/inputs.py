def call(rng):
    size = rng.randint(1, 10)
    ps = [rng.randint(0, 10) / 10 for _ in range(size)]
    ys = [rng.randint(0, 1) for _ in range(size)]
    return f"precision({ps}, {ys}, {rng.randint(1, 9) / 10})"

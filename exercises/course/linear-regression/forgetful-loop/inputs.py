def call(rng):
    size = rng.randint(1, 6)
    xs = [rng.randint(-20, 60) / 10 for _ in range(size)]
    ys = [rng.randint(-10, 60) / 2 for _ in range(size)]
    return f"train_line({xs}, {ys}, {rng.randint(1, 5) / 100}, {rng.randint(1, 5)})"

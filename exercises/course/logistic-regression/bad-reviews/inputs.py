def call(rng):
    if rng.random() < 0.25:
        return f"sigmoid({rng.randint(-80, 80) / 10})"
    size = rng.randint(1, 6)
    xs = [rng.randint(-40, 50) / 10 for _ in range(size)]
    ys = [rng.randint(0, 1) for _ in range(size)]
    return f"train_logistic({xs}, {ys}, {rng.randint(1, 8) / 10}, {rng.randint(0, 5)})"

def call(rng):
    size, features = rng.randint(1, 5), rng.randint(1, 4)
    rows = [[rng.randint(-6, 6) / 2 for _ in range(features)] for _ in range(size)]
    ys = [rng.randint(0, 1) for _ in range(size)]
    return f"train_logistic({rows}, {ys}, {rng.randint(1, 5) / 10}, {rng.randint(1, 4)})"

def call(rng):
    size = rng.randint(1, 12)
    ps = [rng.randint(0, 10) / 10 for _ in range(size)]
    ys = [int(rng.random() < p) for p in ps]
    thresholds = [tenths / 10 for tenths in rng.sample(range(11), rng.randint(1, 6))]
    costs = f"{rng.randint(1, 40)}, {rng.randint(1, 20)}"
    if rng.random() < 0.4:
        return f"total_cost({ps}, {ys}, {thresholds[0]}, {costs})"
    return f"best_threshold({ps}, {ys}, {thresholds}, {costs})"

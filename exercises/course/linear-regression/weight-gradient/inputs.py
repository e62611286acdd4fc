def call(rng):
    size = rng.randint(1, 6)
    xs = [rng.randint(-20, 90) / 10 for _ in range(size)]
    ys = [rng.randint(-5, 40) for _ in range(size)]
    return f"weight_gradient({xs}, {ys}, {rng.randint(-4, 8) / 2}, {rng.randint(-3, 12)})"

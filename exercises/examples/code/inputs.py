def call(rng):
    numbers = [rng.randint(-20, 20) for _ in range(rng.randint(1, 8))]
    return f"mean({numbers})"

def call(rng):
    most = rng.choice([3, 30, 300])
    caught, missed = rng.randint(0, most), rng.randint(1, most)
    return f"recall({caught}, {missed}, {rng.randint(0, most)}, {rng.randint(0, 99 * most)})"

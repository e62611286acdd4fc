# Mixed signs, and squares whose mean is a whole number.
ERRORS = [(-1, 2, -5), (1, -2, 4), (-1, 4, -4), (2, -2, 4), (-2, 4, 5), (1, -4, 5), (-1, 1, 5)]


def variant(rng):
    w, b = rng.randint(2, 4), rng.randint(7, 12)
    km = sorted(rng.sample(range(1, 10), 3))
    errors = rng.sample(rng.choice(ERRORS), 3)
    minutes = [w * x + b - error for x, error in zip(km, errors)]
    return {"w": w, "b": b, "km": km, "minutes": minutes}

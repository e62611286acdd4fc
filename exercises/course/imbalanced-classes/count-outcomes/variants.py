def variant(rng):
    threshold = rng.choice([2, 3, 4])
    missed, false_alarms = rng.sample([1, 2, 3], 2)
    # In tenths. One fraud lies exactly on the threshold.
    payments = [(threshold, 1), (rng.randrange(1, threshold), 0)]
    payments += [(rng.randint(5, 9), 1) for _ in range(rng.randint(0, 2))]
    payments += [(rng.randrange(1, threshold), 1) for _ in range(missed)]
    payments += [(rng.randint(threshold + 1, 8), 0) for _ in range(false_alarms)]
    rng.shuffle(payments)
    return {
        "threshold": threshold / 10,
        "ps": [tenths / 10 for tenths, _ in payments],
        "ys": [y for _, y in payments],
    }

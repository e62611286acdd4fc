import math


def call(rng):
    usual = rng.choice([10, 25, 40, 80])
    euros = rng.randint(1, 7 * usual)
    p = 1 / (1 + math.exp(3.95 - 1.26 * euros / usual))
    # A threshold right beside the probability: only True or False comes back to judge by.
    return f"should_block({euros}, {usual}, {p + rng.choice([-0.001, 0.001]):.4f})"

def variant(rng):
    """New values for the listing's top-level assignments, so each learner has their own."""
    each, left = rng.sample(range(1, 5), 2)
    children = rng.randint(5, 9)
    return {"sweets": each * children + left, "children": children}

def call(rng):
    return f"list(hailstones({rng.randint(1, 60)}))"

def call(rng):
    names = rng.sample(
        ["art", "biology", "drama", "french", "latin", "maths", "sport"], rng.randint(1, 7)
    )
    return f"by_teacher({ {name: rng.choice(['Wu', 'Berg', 'Roth']) for name in names} })"

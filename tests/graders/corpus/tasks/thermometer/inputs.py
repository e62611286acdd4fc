def stdin(rng):
    values = [rng.randint(-300, 400) / 10 for _ in range(rng.randint(1, 7))]
    return "".join(f"{value}\n" for value in values) + "end\n"

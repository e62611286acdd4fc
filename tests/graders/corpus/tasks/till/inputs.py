def stdin(rng):
    return "".join(f"{rng.randint(-999, 999) / 100}\n" for _ in range(rng.randint(0, 6))) + "end\n"

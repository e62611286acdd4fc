def stdin(rng):
    return "".join(f"{rng.randint(-20, 200) / 10}\n" for _ in range(rng.randint(1, 6))) + "end\n"

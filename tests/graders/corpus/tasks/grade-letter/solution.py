def letter(p):
    return "A" if p >= 90 else "B" if p >= 75 else "C" if p >= 50 else "F"

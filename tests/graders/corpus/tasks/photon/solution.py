def energy(f):
    return 6.626e-34 * f

def find(values, x):
    return values.index(x) if x in values else -1

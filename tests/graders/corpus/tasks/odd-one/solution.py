def single(values):
    return min(values, key=values.count)

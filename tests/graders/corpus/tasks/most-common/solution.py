def mode(v):
    return max(v, key=v.count)

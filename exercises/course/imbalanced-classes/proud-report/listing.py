def precision(ps, ys, threshold):
    alarms = [y for p, y in zip(ps, ys) if p >= threshold]
    if not alarms:
        return 0.0
    caught = sum(alarms)
    return caught / sum(ys)

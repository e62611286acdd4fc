def running_mean(values):
    total = 0
    for count, value in enumerate(values, 1):
        total += value
        yield total / count

def total_cost(ps, ys, threshold, miss_cost, alarm_cost):
    # Return what the errors cost at this threshold.
    ...


def best_threshold(ps, ys, thresholds, miss_cost, alarm_cost):
    # Return the cheapest of the thresholds.
    ...


# Something to try them on.
ps = [0.02, 0.6, 0.15, 0.05, 0.3, 0.01]
ys = [0, 1, 1, 0, 0, 0]
print(total_cost(ps, ys, 0.2, 200, 15))
print(best_threshold(ps, ys, [0.5, 0.2, 0.1, 0.03], 200, 15))

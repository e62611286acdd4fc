def total_cost(ps, ys, threshold, miss_cost, alarm_cost):
    missed = sum(p < threshold for p, y in zip(ps, ys) if y == 1)
    false_alarms = sum(p >= threshold for p, y in zip(ps, ys) if y == 0)
    return missed * miss_cost + false_alarms * alarm_cost


def best_threshold(ps, ys, thresholds, miss_cost, alarm_cost):
    costs = {t: total_cost(ps, ys, t, miss_cost, alarm_cost) for t in thresholds}
    lowest = min(costs.values())
    return next(t for t in reversed(thresholds) if costs[t] == lowest)

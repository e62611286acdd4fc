"""en: A tie goes to the wrong threshold

You find a cheapest threshold, but where several cost the same, it is not the highest. Remember
that the list can be in any order.

de: Bei Gleichstand gewinnt die falsche Schwelle

Du findest eine günstigste Schwelle, aber wenn mehrere gleich viel kosten, ist es nicht die
höchste. Denk daran, dass die Liste beliebig geordnet sein kann.
"""


def total_cost(ps, ys, threshold, miss_cost, alarm_cost):
    missed = sum(p < threshold for p, y in zip(ps, ys) if y == 1)
    false_alarms = sum(p >= threshold for p, y in zip(ps, ys) if y == 0)
    return missed * miss_cost + false_alarms * alarm_cost


def best_threshold(ps, ys, thresholds, miss_cost, alarm_cost):
    costs = {t: total_cost(ps, ys, t, miss_cost, alarm_cost) for t in thresholds}
    lowest = min(costs.values())
    return next(t for t in thresholds if costs[t] == lowest)

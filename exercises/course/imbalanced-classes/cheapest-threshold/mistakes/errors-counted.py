"""en: Errors are counted, not priced

You return the number of errors, as if both kinds cost the same. That would choose the threshold
by accuracy again.

de: Gezählt werden die Fehler, nicht ihre Kosten

Du gibst die Zahl der Fehler zurück, als wären beide Arten gleich teuer. Damit würdest du die
Schwelle wieder nach der Accuracy wählen.
"""


def total_cost(ps, ys, threshold, miss_cost, alarm_cost):
    missed = sum(p < threshold for p, y in zip(ps, ys) if y == 1)
    false_alarms = sum(p >= threshold for p, y in zip(ps, ys) if y == 0)
    return missed + false_alarms


def best_threshold(ps, ys, thresholds, miss_cost, alarm_cost):
    costs = {t: total_cost(ps, ys, t, miss_cost, alarm_cost) for t in thresholds}
    lowest = min(costs.values())
    return max(t for t in thresholds if costs[t] == lowest)

"""en: The cost comes back, not the threshold

You find the lowest cost, but the workshop needs to know which threshold gives it.

de: Zurück kommen die Kosten statt der Schwelle

Du findest die niedrigsten Kosten. Die Werkstatt muss aber wissen, zu welcher Schwelle sie
gehören.
"""


def total_cost(ps, ys, threshold, miss_cost, alarm_cost):
    missed = sum(p < threshold for p, y in zip(ps, ys) if y == 1)
    false_alarms = sum(p >= threshold for p, y in zip(ps, ys) if y == 0)
    return missed * miss_cost + false_alarms * alarm_cost


def best_threshold(ps, ys, thresholds, miss_cost, alarm_cost):
    costs = {t: total_cost(ps, ys, t, miss_cost, alarm_cost) for t in thresholds}
    return min(costs.values())

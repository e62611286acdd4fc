"""en: Real alarms are charged too

You charge for every bike that goes to the workshop. If it really was faulty, the decision was
right and costs nothing here.

de: Auch echte Alarme werden berechnet

Du berechnest jedes Rad, das in die Werkstatt kommt. War es wirklich defekt, war die
Entscheidung richtig und kostet hier nichts.
"""


def total_cost(ps, ys, threshold, miss_cost, alarm_cost):
    missed = sum(p < threshold for p, y in zip(ps, ys) if y == 1)
    false_alarms = sum(p >= threshold for p in ps)
    return missed * miss_cost + false_alarms * alarm_cost


def best_threshold(ps, ys, thresholds, miss_cost, alarm_cost):
    costs = {t: total_cost(ps, ys, t, miss_cost, alarm_cost) for t in thresholds}
    lowest = min(costs.values())
    return max(t for t in thresholds if costs[t] == lowest)

"""en: The two prices are swapped

You count both kinds of error correctly, but each gets the other's price. A miss is a faulty
bike that stayed on the road.

de: Die beiden Preise sind vertauscht

Du zählst beide Fehlerarten richtig, aber jede bekommt den Preis der anderen. Übersehen ist ein
defektes Rad, das auf der Straße geblieben ist.
"""


def total_cost(ps, ys, threshold, miss_cost, alarm_cost):
    missed = sum(p < threshold for p, y in zip(ps, ys) if y == 1)
    false_alarms = sum(p >= threshold for p, y in zip(ps, ys) if y == 0)
    return missed * alarm_cost + false_alarms * miss_cost


def best_threshold(ps, ys, thresholds, miss_cost, alarm_cost):
    costs = {t: total_cost(ps, ys, t, miss_cost, alarm_cost) for t in thresholds}
    lowest = min(costs.values())
    return max(t for t in thresholds if costs[t] == lowest)

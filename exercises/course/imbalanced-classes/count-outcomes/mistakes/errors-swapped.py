"""en: The two kinds of error are swapped

A missed fraud was passed; a false alarm was blocked. Check which is which, and in what order
they are printed.

de: Die beiden Fehlerarten sind vertauscht

Ein übersehener Betrug wurde durchgelassen, ein Fehlalarm gesperrt. Prüfe deine Zuordnung
und die Reihenfolge der Ausgabe.
"""

threshold = 0.3
ps = [0.1, 0.8, 0.3, 0.2, 0.6, 0.4, 0.9]
ys = [0, 1, 1, 1, 0, 0, 1]

caught = missed = false_alarms = 0
for p, y in zip(ps, ys):
    blocked = p >= threshold
    if blocked and y == 1:
        caught += 1
    elif blocked:
        false_alarms += 1
    elif y == 1:
        missed += 1
print(caught, false_alarms, missed)

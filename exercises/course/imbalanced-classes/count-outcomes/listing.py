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
print(caught, missed, false_alarms)

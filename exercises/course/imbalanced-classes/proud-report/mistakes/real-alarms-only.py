"""en: The false alarms are still not counted

Adding up the labels counts only the ones, so you divide the caught frauds by themselves. A
false alarm has the label 0, and must count too.

de: Die Fehlalarme zählen immer noch nicht

Die Summe der Labels zählt nur die Einsen. Du teilst also die erkannten Betrugsfälle durch sich
selbst. Ein Fehlalarm hat das Label 0 und muss auch mitzählen.
"""

return caught / sum(alarms)

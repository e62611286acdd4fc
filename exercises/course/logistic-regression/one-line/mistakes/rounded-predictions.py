"""en: Training sees decisions, not probabilities

Your predictions are rounded to 0 or 1 during training. A near miss then counts as much as a bad
one, and a lucky guess as much as a sure one. The threshold belongs after training.

de: Das Training sieht Entscheidungen statt Wahrscheinlichkeiten

Deine Vorhersagen werden schon im Training auf 0 oder 1 gerundet. Knapp daneben zählt dann so
viel wie weit daneben, und knapp richtig so viel wie sicher richtig. Die Schwelle kommt erst
nach dem Training.
"""

round(sigmoid(w * x + b))

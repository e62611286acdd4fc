"""en: The square belongs to the loss

A square is never negative, so it cannot say whether the prediction is too high or too low. The
gradient needs the sign of the error.

de: Das Quadrat gehört zum Verlust

Ein Quadrat ist nie negativ und verrät deshalb nicht, ob die Vorhersage zu hoch oder zu niedrig
ist. Der Gradient braucht das Vorzeichen des Fehlers.
"""

(p - y) ** 2

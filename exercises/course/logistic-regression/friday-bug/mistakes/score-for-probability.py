"""en: The score is not a probability

You compare the score itself with the threshold. That works for clear cases, but it moves the
boundary. The threshold is meant for a number between 0 and 1.

de: Der Score ist keine Wahrscheinlichkeit

Du vergleichst den Score selbst mit der Schwelle. In klaren Fällen geht das gut, aber es
verschiebt die Grenze. Die Schwelle ist für eine Zahl zwischen 0 und 1 gedacht.
"""

p = z

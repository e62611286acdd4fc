"""en: A part divided by the other part

A share is a part divided by the whole. Your denominator leaves out some of the frauds, so the
result can exceed 1.

de: Ein Teil geteilt durch den anderen Teil

Ein Anteil ist ein Teil geteilt durch das Ganze. In deinem Nenner fehlt ein Teil der
Betrugsfälle, deshalb kann das Ergebnis über 1 liegen.
"""

caught / missed

"""en: That is the accuracy

You count every right decision, so the many honest payments swamp the result. Recall looks at
the frauds alone.

de: Das ist die Accuracy

Du zählst jede richtige Entscheidung, und die vielen ehrlichen Zahlungen überdecken alles. Der
Recall betrachtet nur die Betrugsfälle.
"""

(caught + cleared) / (caught + missed + false_alarms + cleared)

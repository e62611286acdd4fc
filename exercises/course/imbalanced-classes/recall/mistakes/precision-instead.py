"""en: That is the precision

You divide by all the alarms. Recall asks about all the frauds, including those that raised no
alarm.

de: Das ist die Precision

Du teilst durch alle Alarme. Der Recall fragt nach allen Betrugsfällen, auch nach denen ohne
Alarm.
"""

caught / (caught + false_alarms)

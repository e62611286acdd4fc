def recall(caught, missed, false_alarms, cleared):
    return ____

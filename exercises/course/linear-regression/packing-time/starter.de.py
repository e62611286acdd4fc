# Für jede Bestellung: die Zahl der Artikel und die Minuten fürs Packen.
items = [1, 2, 2, 3, 4, 5, 6, 8]
minutes = [4, 5, 6, 7, 8, 10, 12, 14]


def train_line(xs, ys, rate, epochs):
    # Gib w und b zurück.
    ...


# Trainiere das Modell und gib für 3, 7 und 10 Artikel je eine Zeile aus.

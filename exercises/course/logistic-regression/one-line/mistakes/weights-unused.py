"""en: The prediction ignores the model

Your `p` depends on the payment alone. However `w` and `b` change, the prediction stays the
same, so training cannot improve it.

de: Die Vorhersage nutzt das Modell nicht

Dein `p` hängt nur von der Zahlung ab. Wie auch immer sich `w` und `b` ändern, die Vorhersage
bleibt gleich. So kann das Training sie nicht verbessern.
"""

sigmoid(x)

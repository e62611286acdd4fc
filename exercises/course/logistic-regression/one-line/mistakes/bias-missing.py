"""en: The bias is missing

Your curve always crosses 0.5 at an amount of 0. The model has a second number, whose job is to
shift the curve sideways.

de: Der Bias fehlt

Deine Kurve erreicht 0,5 immer beim Betrag 0. Das Modell hat eine zweite Zahl, und die ist dazu
da, die Kurve seitlich zu verschieben.
"""

sigmoid(w * x)

"""en: The sigmoid is mirrored

Your curve falls where it should rise: a high score gives a probability near 0. Work out by hand
what it gives for a score of 4, and watch the sign in the exponent.

de: Die Sigmoidfunktion ist gespiegelt

Deine Kurve fällt, wo sie steigen sollte: Ein hoher Score ergibt eine Wahrscheinlichkeit nahe 0.
Rechne von Hand nach, was beim Score 4 herauskommt, und achte auf das Vorzeichen im Exponenten.
"""

1 / (1 + math.exp(w * x + b))

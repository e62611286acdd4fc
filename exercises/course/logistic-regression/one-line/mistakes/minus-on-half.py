"""en: The minus reaches only half the score

In the exponent, your minus sign applies to the weighted amount but not to the bias. The sigmoid
negates the whole score.

de: Das Minus erfasst nur den halben Score

Im Exponenten wirkt dein Minus auf den gewichteten Betrag, aber nicht auf den Bias. Die
Sigmoidfunktion dreht das Vorzeichen des ganzen Scores um.
"""

1 / (1 + math.exp(-w * x + b))

"""en: Every payment is still blocked

You are on the right line, but `p` is still too large for an ordinary payment. Write your
formula as a fraction on paper: what ends up below the bar?

de: Es wird immer noch alles gesperrt

Die Zeile stimmt, aber `p` ist für eine gewöhnliche Zahlung immer noch zu groß. Schreibe deine
Formel als Bruch auf Papier: Was steht unter dem Bruchstrich?
"""

p = (1 / 1) + math.exp(-z)

"""en: You divide by all the payments

The payments that passed have no bearing on precision. It asks how many of the blocked ones were
frauds.

de: Du teilst durch alle Zahlungen

Die durchgelassenen Zahlungen spielen für die Precision keine Rolle. Sie fragt, wie viele der
gesperrten Betrug waren.
"""

return caught / len(ys)

"""From verdicts to scores, totals and grades."""

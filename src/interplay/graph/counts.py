"""How Evidence adds up to an edge. The store's running totals and a query's recount both come from here."""

import math
from bisect import bisect_left

COUNTS = ("documents", "hedged", "negated", "retracted", "positive", "negative", "statements", "weight")

_WEIGHT_UNIT = 10_000_000
#: No single sentence makes an edge certain.
_HIGHEST_CONFIDENCE = 0.999


def weight_of(confidence: float) -> int:
    """-log(1 - confidence), as an integer so that sums are exact in any order and can be taken back."""
    return round(-math.log1p(-min(max(confidence, 0.0), _HIGHEST_CONFIDENCE)) * _WEIGHT_UNIT)


def confidence_of(weight: int) -> float:
    """The chance that at least one of the documents behind this weight was read rightly."""
    return round(-math.expm1(-weight / _WEIGHT_UNIT), 6)


def doubt_of(weight: int) -> int:
    """-log(confidence) on a fine integer scale: what a step costs a path."""
    return round(-math.log(-math.expm1(-max(weight, 1) / _WEIGHT_UNIT)) * 1e15)


def least_weight(confidence: float) -> int:
    """The smallest weight that is reported as at least this confidence."""
    return bisect_left(range(20 * _WEIGHT_UNIT), confidence, key=confidence_of)


def tally_sql(condition: str, *, count_retracted: bool = False) -> str:
    """Select `edge` and its COUNTS from the evidence `v` and documents `d` that meet the condition."""
    counted = "1" if count_retracted else "d.status = 'current'"
    asserted = f"{counted} AND v.assertion = 'asserted'"
    return f"""
        SELECT edge, {", ".join(f"sum({count}) AS {count}" for count in COUNTS)} FROM (
            SELECT v.edge,
                max({asserted}) AS documents,
                max({counted} AND v.assertion = 'hedged') AS hedged,
                max({counted} AND v.assertion = 'negated') AS negated,
                d.status = 'retracted' AS retracted,
                max({asserted} AND v.sign > 0) AS positive,
                max({asserted} AND v.sign < 0) AS negative,
                sum({asserted}) AS statements,
                max(({asserted}) * v.weight) AS weight
            FROM evidence v CROSS JOIN documents d ON d.id = v.document
            WHERE d.status IN ('current', 'retracted') AND {condition}
            GROUP BY v.edge, v.document
        ) GROUP BY edge"""

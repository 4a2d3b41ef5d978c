"""How far an estimate may be off."""

from collections.abc import Sequence
from math import sqrt

_Z = 1.96  # for 95%


def margin(variance: float, samples: int) -> float:
    """Half the 95% interval. Wilson's, which does not shrink to 0 when no sample has won."""
    return _Z * sqrt(variance * samples + _Z**2 / 4) / (samples + _Z**2)


def mean_and_margin(values: Sequence[float]) -> tuple[float, float]:
    mean = sum(values) / len(values)
    variance = sum([(value - mean) ** 2 for value in values]) / len(values)
    return mean, margin(variance, len(values))

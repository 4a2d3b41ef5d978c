"""How much of a figure from samples could be luck."""

from collections.abc import Sequence
from math import exp, lgamma, log, sqrt

Z_95 = 1.96  # standard errors in half of a 95% interval


def margin(variance: float, samples: int) -> float:
    """Return half of Wilson's 95% interval, which does not shrink to 0 when no sample has won."""
    return Z_95 * sqrt(variance * samples + Z_95**2 / 4) / (samples + Z_95**2)


def mean_and_margin(values: Sequence[float]) -> tuple[float, float]:
    mean = sum(values) / len(values)
    variance = sum([(value - mean) ** 2 for value in values]) / len(values)
    return mean, margin(variance, len(values))


def sign_test(heads: int, tails: int) -> float:
    """Return the exact chance that a fair coin splits this unevenly or more, either way round."""
    tosses, fewer = heads + tails, min(heads, tails)
    ways = lgamma(tosses + 1) - lgamma(fewer + 1) - lgamma(tosses - fewer + 1)  # as a logarithm
    chance, tail = exp(ways - tosses * log(2)), 0.0
    while tail + chance > tail:  # the terms shrink fast, so millions of tosses need few of them
        tail += chance
        chance *= fewer / (tosses - fewer + 1)
        fewer -= 1
    return min(2 * tail, 1.0)

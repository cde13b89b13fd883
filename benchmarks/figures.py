"""Summing up samples, in the same way as load.mjs."""


def percentile(samples, percent):
    """Always one of the samples, so a press that never showed can count as infinity."""
    return sorted(samples)[percent * (len(samples) - 1) // 100]

"""Viability selection in an endless herd of two sexes, by brute force: the theory that `survival` is held to."""
import itertools
from collections import Counter

HALF = {"A/A": 1, "A/a": 2, "a/a": 1}


def living_foals(gametes, fitness, generations):
    """The shares of each (egg, sperm) among the living foals. A gamete is a text with a letter for each unlinked
    locus, and `fitness` takes a foal's copies of `a` at each."""
    for _ in range(generations):
        foals = {(egg, sperm): gametes[egg] * gametes[sperm] * fitness(*copies(egg, sperm))
                 for egg in gametes for sperm in gametes}
        total = sum(foals.values())
        foals = {foal: share / total for foal, share in foals.items()}
        gametes = Counter()
        for foal, share in foals.items():
            for letters in itertools.product(*zip(*foal)):
                gametes["".join(letters)] += share / 2 ** len(letters)
    return foals


def copies(egg, sperm):
    return [pair.count("a") for pair in zip(egg, sperm)]


def share_of(foals, holds):
    return sum(share for foal, share in foals.items() if holds(*copies(*foal)))


def x_linked(mare_fitness, stallion_fitness, generations):
    """The allele's share in mares and in stallions, from a half in each. Fitness is by copies of it."""
    eggs = sperm = 0.5
    for _ in range(generations):
        mares = [weight * fitness for weight, fitness in zip(
            ((1 - eggs) * (1 - sperm), eggs + sperm - 2 * eggs * sperm, eggs * sperm), mare_fitness)]
        stallions = [(1 - eggs) * stallion_fitness[0], eggs * stallion_fitness[1]]
        eggs, sperm = (mares[1] / 2 + mares[2]) / sum(mares), stallions[1] / sum(stallions)
    return eggs, sperm

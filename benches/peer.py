"""The opening night in icepool, as a GM who knows the library would write it.

Reads `bigtop odds --json` from the file given, and the benchmark's table from standard input.
Checks that both programs give the same odds, and says how their times compare.
"""

import json
import re
import statistics
import sys
import time
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from icepool import Die, d20  # type: ignore[import-untyped]

CRITICAL_FAILURE, FAILURE, SUCCESS, CRITICAL = range(4)
DC, START, MAXIMUM, PRESTIGE, CLOWN_CALLS, DIPLOMACY = 15, 15, 20, 1, 2, 7
OPENER_SHIFT = (1, 0, -1, -2)
# Both scores travel in one number, since icepool adds numbers far faster than vectors.
EXCITEMENT = 100


class Trick(NamedTuple):
    """A level 1 trick, with the modifier of each check that the plan rolls."""

    modifiers: tuple[int, int, int]
    injury: bool = False


OPENER = Trick((10, 8, 5))
BUILD_UP = [Trick((8, 3, -2)), Trick((8, 7, 3), injury=True)]
BIG_NUMBER = Trick((9, 3, -2))
FINALE = [Trick((8, 6, 4)), Trick((7, 7, 2), injury=True), Trick((8, 3, -2))]


@cache
def check(modifier: int, dc: int) -> Any:
    def degree(face: int) -> int:
        margin = face + modifier - dc
        by_total = (margin > -10) + (margin >= 0) + (margin >= 10)
        return min(max(by_total + (face == 20) - (face == 1), CRITICAL_FAILURE), CRITICAL)

    return d20.map(degree)


@cache
def outcome(trick: Trick, dc: int, calls: int) -> Any:
    """One trick's (excitement, anticipation, best degree, clown calls left)."""

    def roll(state: tuple[int, ...], degree: int) -> Any:
        excitement, anticipation, best, calls, actions = state
        if actions == 0:
            return state
        actions -= 1
        if degree < SUCCESS and calls and actions:
            degree, calls, actions = degree + 1, calls - 1, actions - 1
        excitement += (degree >= SUCCESS) - (degree == CRITICAL_FAILURE)
        rest = (excitement, anticipation + (degree == CRITICAL), max(best, degree), calls)
        if trick.injury and degree == CRITICAL_FAILURE and actions:
            return Die({(*rest, actions): 6, (*rest, 0): 14})
        return (*rest, actions)

    die = Die([(0, 0, CRITICAL_FAILURE, calls, 3)])
    for modifier in trick.modifiers:
        die = die.map(roll, check(modifier, dc), star=False)
    return die.marginals[:4]


def applause(dc: int) -> Any:
    """What the Ringmaster gains in one act."""
    return check(DIPLOMACY, dc).map(lambda degree: int(degree >= SUCCESS) * EXCITEMENT)


def act(tricks: list[Trick], dc: int, calls: int = CLOWN_CALLS) -> Any:
    """The scores that these tricks gain, sharing the act's clown calls."""
    if not tricks:
        return applause(dc)
    rest = [act(tricks[1:], dc, left) for left in range(calls + 1)]
    first = outcome(tricks[0], dc, calls).map(lambda e, a, _best, left: (e * EXCITEMENT + a, left))
    return first.map(lambda scores, left: rest[left] + scores)


def later_acts(dc: int) -> Any:
    big_number = outcome(BIG_NUMBER, dc, CLOWN_CALLS).map(
        lambda e, a, best, _calls: (e + (best >= SUCCESS)) * EXCITEMENT + a
    )
    finale_bonus = EXCITEMENT
    return act(BUILD_UP, dc) + big_number + applause(dc) + act(FINALE, dc) + finale_bonus


def payout(excitement: int, anticipation: int) -> int:
    if excitement < anticipation:
        return max((PRESTIGE + excitement) // 4, 0)
    return (PRESTIGE + anticipation) * (2 if excitement == anticipation else 1)


def odds() -> dict[str, float]:
    rest = [later_acts(DC + shift) for shift in OPENER_SHIFT]
    opener = outcome(OPENER, DC, CLOWN_CALLS)
    show = opener.map(lambda e, a, best, _calls: rest[best] + (e * EXCITEMENT + a)) + applause(DC)
    final = show.map(lambda both: (both // EXCITEMENT, min(START + both % EXCITEMENT, MAXIMUM)))
    margin = final.map(lambda e, a: e - a)
    return {
        "above": float(margin.probability(">", 0)),
        "tie": float(margin.probability(0)),
        "below": float(margin.probability("<", 0)),
        "mean_payout": float(final.map(payout).mean()),
    }


def seconds_for_odds() -> float:
    check.cache_clear()
    outcome.cache_clear()
    started = time.perf_counter()
    odds()
    return time.perf_counter() - started


def main() -> None:
    ours = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
    for name, value in odds().items():
        if abs(value - ours[name]) > 1e-9:
            sys.exit(f"icepool has {name} at {value}, and Bigtop at {ours[name]}")
    theirs = statistics.median(seconds_for_odds() for _ in range(9))
    print(f"icepool gives the same odds in {theirs * 1e3:.0f} ms")
    # The third column is the median.
    row = re.search(r"odds_of_opening_night.*?│.*?│\s*([\d.]+) (µs|ms)", sys.stdin.read())
    if row:
        median = float(row[1]) * (1e-6 if row[2] == "µs" else 1e-3)
        print(f"Bigtop is {theirs / median:,.0f} times as fast")


if __name__ == "__main__":
    main()

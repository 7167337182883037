"""The error model: how likely a writer who means one word is to type another."""

import json
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from se_lint.thesaurus.stack import Thesaurus

# Log rates. A second slip in a word is likelier than the first, as the writer is already unsure or hurried.
SECOND_SLIP_BONUS = 4.0
RAREST_SLIP = -16.0
DISTANT = -30.0


class Slip(NamedTuple):
    """`meant` was typed as `typed` between two letters; ^ and $ are the word's ends."""

    left: str
    meant: str
    typed: str
    right: str

    def keys(self) -> tuple[str, str, str, str]:
        """The slip with both its neighbours, with each one, and with none."""
        left, meant, typed, right = self
        change = f"{meant}>{typed}"
        return f"{left}|{change}|{right}", f"{left}|{change}|", f"|{change}|{right}", f"|{change}|"


def first_slips(meant: str, typed: str) -> Iterator[tuple[Slip, str, str]]:
    """Each way to explain the first difference of two words, with what then remains of both."""
    at = 0
    for ours, theirs in zip(meant, typed, strict=False):
        if ours != theirs:
            break
        at += 1
    left, meant, typed = meant[at - 1] if at else "^", meant[at:], typed[at:]
    sizes = [(1, 1), (1, 0), (0, 1)]
    if len(meant) > 1 and meant[1::-1] == typed[:2]:
        sizes.append((2, 2))
    for removed, added in sizes:
        if removed <= len(meant) and added <= len(typed):
            slip = Slip(left, meant[:removed], typed[:added], meant[removed : removed + 1] or "$")
            yield slip, meant[removed:], typed[added:]


def only_slip(meant: str, typed: str) -> Slip | None:
    return next((slip for slip, ours, theirs in first_slips(meant, typed) if ours == theirs), None)


class SlipRates:
    def __init__(self, rates: Mapping[str, float]) -> None:
        self._rates = rates

    @classmethod
    def of(cls, thesaurus: Thesaurus) -> "SlipRates":
        return cls(json.loads(bytes(thesaurus.layers[-1].section("speller.slips"))))

    def rate(self, slip: Slip) -> float:
        both, left, right, bare = slip.keys()
        rates = self._rates
        if both in rates:
            return rates[both]
        usual = rates.get(bare, RAREST_SLIP)
        return rates.get(left, usual) + rates.get(right, usual) - usual

    def log_chance(self, meant: str, typed: str) -> float:
        """The log of P(typed | meant), by the likeliest one or two slips."""
        best = DISTANT
        for slip, ours, theirs in first_slips(meant, typed):
            if ours == theirs:
                return self.rate(slip)
            if abs(len(ours) - len(theirs)) <= 1 and (second := only_slip(ours, theirs)):
                if second.left == "^":
                    second = second._replace(left=slip.typed[-1:] or slip.left)
                best = max(best, self.rate(slip) + self.rate(second) + SECOND_SLIP_BONUS)
        return best

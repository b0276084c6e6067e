"""Following the rules, easiest first, and keeping only the findings that a move needs."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from dominosa.core.deadline import Deadline
from dominosa.core.verdicts import Level
from dominosa.squares.deduction.candidates import Candidates, bits, candidates_of
from dominosa.squares.deduction.rules import SWEEPS, Finding, Rule
from dominosa.squares.puzzles import Conditions, Layout


class Reach(NamedTuple):
    """A trial tries one of so many `choices`, and fails within so many `steps` of a `level`."""

    choices: int
    steps: int
    level: Level


TRIALS = {Rule.TRIAL: Reach(2, 6, Level.EASY), Rule.LONG_TRIAL: Reach(7, 50, Level.MEDIUM)}

_SWEEPS = {level: [sweep for least, sweep in SWEEPS if least <= level] for level in Level}


class Deduction:
    """Reasoning from the `known` facts, with a `log` of what was found.

    `answer` holds the candidates of a layout that fits. It only spares the trials that cannot fail.
    """

    def __init__(self, candidates: Candidates, known: int, answer: int, deadline: Deadline) -> None:
        self.candidates, self.deadline = candidates, deadline
        self.known, self.answer = known, answer
        self.log: list[Finding] = []
        self._trials: Iterable[Rule] = TRIALS
        self._harmless: dict[tuple[Rule, int], int] = {}
        """By trial and candidate, the facts to which it last led without failing."""

    @staticmethod
    def start(clues: Conditions, answer: Layout, deadline: Deadline) -> "Deduction":
        candidates = candidates_of(answer.figure)
        return Deduction(
            candidates, candidates.given(clues), candidates.in_layout(answer), deadline
        )

    def explanation(self, level: Level) -> Iterator[Finding]:
        """Each finding that lays a domino or writes a number, just after those that it needs."""
        told, start = self.known, len(self.log)
        while self.advance(level):
            has_moved = self.candidates.taken(self.known) != self.candidates.taken(told)
            for at in range(start, len(self.log)):
                if self.candidates.taken(self.log[at].gives):
                    for finding in way_to(self.log, at, told):
                        told |= finding.gives
                        yield finding
            # What no move needed is forgotten, as an easier rule may show it by the time one does.
            is_worth_keeping = any(each.inner and each.gives & ~told for each in self.log)
            if has_moved and not is_worth_keeping:
                self.known, self.log = told, []
            start = len(self.log)

    def finishes(self, level: Level) -> bool:
        while self.advance(level):
            pass
        return self.candidates.is_finished(self.known)

    def advance(self, level: Level) -> bool:
        """Apply the easiest rule that finds anything. FIENDISH is only for a unique `answer`."""
        self.deadline.check()
        if self.candidates.is_finished(self.known):
            return False
        if self._sweep(level):
            return True
        for rule in self._trials:
            if rule.level <= level and (trial := self._best_trial(rule)):
                return self._apply(trial)
        return level is Level.FIENDISH and self._apply(self._search())

    def _sweep(self, level: Level) -> bool:
        before = len(self.log)
        for sweep in _SWEEPS[level]:
            for finding in sweep(self.candidates, self.known):
                if not finding.gives:
                    self.log.append(finding)
                    return False
                self._apply(finding)
            if len(self.log) > before:
                return True
        return False

    def _apply(self, finding: Finding) -> bool:
        """An earlier finding of the sweep may have said the same, or ruled its move out."""
        is_new = (
            finding.gives & ~self.known and not self.candidates.taken(finding.gives) & self.known
        )
        if is_new:
            self.known |= finding.gives
            self.log.append(finding)
        return bool(is_new)

    def _open_choices(self) -> list[int]:
        """The candidates left to each open cell and square, those with the fewest first."""
        taken, left = self.candidates.taken(self.known), self.candidates.left(self.known)
        choices = (choice & left for choice in self.candidates.choices if not choice & taken)
        return sorted(choices, key=int.bit_count)

    def _best_trial(self, rule: Rule) -> Finding | None:
        """The shortest where there is least to choose from, which is where a person would try."""
        trials: list[Finding] = []
        tried = self.answer
        for ways, choices in groupby(self._open_choices(), int.bit_count):
            if ways > TRIALS[rule].choices:
                break
            for choice in choices:
                trials += filter(None, (self._trial(rule, each) for each in bits(choice & ~tried)))
                tried |= choice
            if trials:
                return min(trials, key=lambda trial: len(trial.inner))
        return None

    def _trial(self, rule: Rule, candidate: int) -> Finding | None:
        if self._still_holds(rule, candidate):
            return None
        supposed = self.known | self.candidates.taking(candidate)
        trial = self._followed(rule, supposed)
        if not trial.has_failed:
            return None
        inner = way_to(trial.log, len(trial.log) - 1, supposed)
        if len(inner) - 1 > TRIALS[rule].steps:
            return None
        needs = 0
        for finding in inner:
            needs |= finding.needs & self.known
        gap = "slot" if candidate & self.candidates.all_slots else "pin"
        return Finding(
            rule, candidate, needs, (f"clue.trial_{gap}",), {gap: candidate}, tuple(inner)
        )

    def _still_holds(self, rule: Rule, candidate: int) -> bool:
        """Most trials lead nowhere, time after time. Going on from last time shows that sooner."""
        earlier = self._harmless.get((rule, candidate))
        if earlier is None:
            return False
        facts = earlier | self.known
        if facts == earlier:
            return True
        is_at_odds = self.candidates.taken(facts) & facts
        return not is_at_odds and not self._followed(rule, facts).has_failed

    def _followed(self, rule: Rule, facts: int) -> "Deduction":
        """From these facts, as far as the rules of a trial lead."""
        self.deadline.check()
        trial = Deduction(self.candidates, facts, 0, self.deadline)
        while trial._sweep(TRIALS[rule].level):
            pass
        if not trial.has_failed:  # nor then would the trial of any candidate that it has taken
            for candidate in bits(self.candidates.taken(trial.known & ~self.known)):
                self._harmless[rule, candidate] = trial.known
        return trial

    @property
    def has_failed(self) -> bool:
        return bool(self.log) and not self.log[-1].gives

    def _search(self) -> Finding:
        """Once it has come to this, long trials are no longer worth their time."""
        self._trials = [Rule.TRIAL]
        candidate = self._open_choices()[0] & self.answer
        gap = "slot" if candidate & self.candidates.all_slots else "pin"
        gives = self.candidates.taking(candidate)
        return Finding(Rule.SEARCH, gives, 0, (f"clue.search_{gap}",), {gap: candidate})


def way_to(log: Sequence[Finding], last: int, known: int) -> list[Finding]:
    """One finding of a log, after those that it needs for facts that are not `known`."""
    way, wanted = [log[last]], log[last].needs & ~known
    for finding in reversed(log[:last]):
        if finding.gives & wanted:
            wanted = (wanted & ~finding.gives | finding.needs) & ~known
            if finding.rule is way[-1].rule is Rule.FULL_NUMBER and way[-1].gives:
                finding = _together(finding, way.pop())
            way.append(finding)
    return way[::-1]


def _together(one: Finding, other: Finding) -> Finding:
    """Several full numbers are seen at a glance, so they make one step."""
    about = {
        "numbers": sorted(one.about["numbers"] + other.about["numbers"]),
        "squares": one.about["squares"] | other.about["squares"],
    }
    return one._replace(gives=one.gives | other.gives, needs=one.needs | other.needs, about=about)

"""Trying small edits until one, alone or with a few more, mends a mistake and spoils nothing.

It is bounded by a count of its work, so that the same file gets the same feedback.
"""

from __future__ import annotations

import ast
import os

from . import edits, loops, seen
from .edits import use
from .trials import Game, Goal, Trial, end_run
from .wire import TYPE_CHECKING

if TYPE_CHECKING:
    from typing import Any

    from .replacements import Edit

# A unit of work takes about a microsecond. After searches in vain, the later mistakes get less.
WORK, LEAST_WORK = 3_600_000, 900_000
EDIT_WORK, RUN_WORK, TURN_WORK = 450, 25, 150
MOST_LEADS = 40
MOST_ROUNDS = 200
MOST_EDITS = 4
# So many of the wrong cases, and of the right ones, tell how good an edit is.
SAMPLE_CALLS, SAMPLE_GAMES = 24, 4

goals: list[Goal] = []
mended: set[int] = set()
wasted = 0


def locate(request: Any, index: int) -> object:
    """A `Location` as in `mistake.rs`, and the other goals that its edits achieve."""
    global wasted
    if not goals:
        vars(os)["system"] = lambda command: 0  # Clearing the screen would take most of the time.
        loops.allow(MOST_ROUNDS, end_run)
        goals.extend(Goal(data, request) for data in request["goals"])
        use([])
        goals[0].wrong[0].reach()  # This finds the helpers that are imported late.
        edits.limited_pieces.cache_clear()
        edits.in_use = None
    if index in mended:
        return None
    others = {
        other: goal for other, goal in enumerate(goals) if other > index and other not in mended
    }
    search = Search(goals[index], others, max(WORK - wasted, LEAST_WORK))
    search.run()
    use([])
    if not search.remedy:
        wasted += search.allowed - search.work
        location = seen.location(goals[index])
        return location and (location, [])
    mended.update(search.also_mended)
    spots = sorted(search.remedy, key=lambda edit: (edit.file, edit.marked.lineno))
    return {"Mended": list(map(edits.spot, spots))}, search.also_mended


class Search:
    def __init__(self, goal: Goal, others: dict[int, Goal], work: int) -> None:
        self.goal, self.others, self.work = goal, others, work
        self.steps_per_turn = 0
        self.remedy: list[Edit] = []
        self.also_mended: list[int] = []
        use([])
        # The shortest first. A case that is wrong only in a way that does not show here proves nothing.
        wrong = sorted(goal.wrong, key=lambda trial: trial.needed or 0)
        if not any(self.fails(trial, []) for trial in wrong):
            goal.ignored.clear()
        self.wrong = [trial for trial in wrong if self.fails(trial, [])]
        self.work = self.allowed = work
        count = SAMPLE_CALLS if goal.function else SAMPLE_GAMES
        self.sample = spread(self.wrong, count) + spread(goal.right, count)
        self.rejecters: list[Trial] = []  # The latest first.

    def run(self) -> None:
        """Tries each edit alone, and then goes on from the sets of edits that leave the least wrong."""
        leads: list[tuple[float, int, list[Edit]]] = [(0, 0, [])] if self.wrong else []
        while leads and self.work > 0 and not self.remedy:
            leads.sort(key=lambda lead: lead[:2])
            *_, chosen = leads.pop(0)
            for rank, longer in enumerate(self.extend(chosen)[:MOST_LEADS]):
                if (
                    len(longer) < MOST_EDITS
                    and is_one_mistake(longer)
                    and self.work > 0
                    and not self.remedy
                ):
                    leads.append((self.shortfall(longer), rank, longer))
        # An edit that helped at first may be needless beside the later ones.
        for edit in self.remedy[:-1]:
            fewer = [other for other in self.remedy if other is not edit]
            if self.mends(fewer):
                self.remedy = fewer
        for index, edit in enumerate(self.remedy):
            moved = (
                [*self.remedy[:index], move, *self.remedy[index + 1 :]]
                for move in edits.likelier(edit)
            )
            self.remedy = next(filter(self.mends, moved), self.remedy)

    def extend(self, chosen: list[Edit]) -> list[list[Edit]]:
        """Tries one more edit on a case that is still wrong. Returns the sets that get further with it."""
        probe = next((trial for trial in self.wrong if self.fails(trial, chosen)), None)
        probe = probe or next(
            (trial for trial in self.rejecters if self.fails(trial, chosen)), None
        )
        if not probe:
            return []
        use(chosen)
        watch = seen.Watch(probe)
        better: list[tuple[float, list[Edit]]] = []
        self.steps_per_turn = watch.count // (1 + int(watch.reach))
        # A later edit must not take all that is left.
        least_work = self.work - self.allowed // 6 if chosen else 0
        for edit in edits.for_run(watch, self.goal, chosen):
            if (
                self.work < max(least_work, 0)
                or better
                and not chosen
                and self.work < self.allowed / 2
            ):
                break
            longer = [*chosen, edit]
            reach = self.reach(probe, longer)
            is_right = reach >= (probe.needed or probe.before or 0)
            # The best remedy mends the most of the other mistakes too.
            also = self.others_mended_by(longer) if is_right else []
            if (
                is_right
                and (not self.remedy or len(also) > len(self.also_mended))
                and self.mends(longer)
            ):
                self.remedy, self.also_mended = longer, also
                least_work = max(least_work, self.work - WORK // 4)
                if len(also) == len(self.others) or not is_one_mistake(longer):
                    break
            elif reach > watch.reach:
                better.append((reach, longer))
        return [longer for _, longer in sorted(better, key=lambda lead: -lead[0])]

    def mends(self, chosen: list[Edit]) -> bool:
        for trials in (
            self.rejecters[:8],
            self.sample,
            self.wrong,
            self.goal.right,
            self.goal.guards,
        ):
            if rejecter := next((trial for trial in trials if self.fails(trial, chosen)), None):
                self.rejecters = [
                    rejecter,
                    *(trial for trial in self.rejecters if trial is not rejecter),
                ]
                return False
        return True

    def others_mended_by(self, chosen: list[Edit]) -> list[int]:
        if not is_one_mistake(chosen):
            return []
        mends = (
            key
            for key, goal in self.others.items()
            if not any(self.fails(trial, chosen) for trial in spread(goal.wrong, 50))
        )
        return [key for key in mends if self.fails(self.others[key].wrong[0], [])]

    def shortfall(self, chosen: list[Edit]) -> float:
        """How wrong the sample is. Each edit counts a little against the set."""
        parts = (
            1 - self.reach(trial, chosen) / (trial.needed or trial.end) for trial in self.sample
        )
        return sum(parts) / len(self.sample) + 0.02 * len(chosen)

    def fails(self, trial: Trial, chosen: list[Edit]) -> bool:
        """Whether a wrong case is still wrong, or another is less right than it was."""
        reach = self.reach(trial, chosen)
        if trial.needed or reach == trial.end:
            return reach < (trial.needed or trial.end)
        if trial.before is None:
            trial.before = int(self.reach(trial, []))
        return reach < trial.before

    def reach(self, trial: Trial, chosen: list[Edit]) -> float:
        self.work -= EDIT_WORK * use(chosen)
        reach = trial.reach()
        turns = 1 + int(reach) if isinstance(trial, Game) else 0
        self.work -= RUN_WORK + TURN_WORK * turns + self.steps_per_turn * max(turns, 1) // 20
        return reach


def is_one_mistake(chosen: list[Edit]) -> bool:
    """It may stand on several lines. Beyond that, a set of edits gets just one that is unlike the rest."""
    return len({(edit.kind, ast.dump(edit.marked)) for edit in chosen}) == 1


def spread(trials: list[Trial], count: int) -> list[Trial]:
    return trials[:: len(trials) // count + 1]

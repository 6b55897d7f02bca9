"""Trying small edits until one, alone or with a few more, mends a mistake and spoils nothing.

It is bounded by a count of its work, so that the same file gets the same feedback.
"""

from __future__ import annotations

import os
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from . import edits, loops, seen
from .edits import use
from .replacements import Edit, dump
from .trials import Game, Goal, Trial, end_run

# A unit of work takes about a microsecond. After searches in vain, the later mistakes get less.
WORK, LEAST_WORK, HEAD_START = 3_700_000, 1_500_000, 600_000
LEAD_WORK, EDIT_WORK, RUN_WORK, TURN_WORK = 60_000, 300, 25, 60
MOST_ROUNDS, MOST_EDITS = 200, 4
# So many of the wrong cases, and of the right ones, tell how good an edit is.
SAMPLE_CALLS, SAMPLE_GAMES = 16, 3

goals: dict[int, Goal] = {}  # Those that are still to achieve.
wasted = 0


def locate(request: Any, index: int) -> object:
    """A `Location` as in `mistake.rs`, and the other goals that its edits achieve."""
    global wasted
    if index == 0:
        vars(os)["system"] = lambda command: 0  # Clearing the screen would take most of the time.
        loops.allow(MOST_ROUNDS, end_run)
        goals.update(enumerate(Goal(data, request) for data in request["goals"]))
        edits.prepare(goals[0].wrong[0])
    if not (goal := goals.pop(index, None)):
        return None
    search = Search(goal, max(WORK - wasted, LEAST_WORK))
    remedy = sorted(search.run(), key=lambda edit: (edit.file, edit.marked.lineno))
    if not remedy:
        wasted += search.spent
        use([])
        return seen.location(goal), []
    also_mended = search.others_mended_by(remedy)
    for other in also_mended:
        del goals[other]
    return {"Mended": list(map(edits.spot, remedy))}, also_mended


class Search:
    def __init__(self, goal: Goal, allowed: int) -> None:
        self.goal, self.allowed, self.spent, self.steps_per_turn = goal, allowed, 0, 0
        # The shortest first. A case that is wrong only in a way that does not show here proves nothing.
        wrong = sorted(goal.wrong, key=lambda trial: trial.needed or 0)
        if not any(self.fails(trial, []) for trial in wrong):
            goal.ignored.clear()
        self.wrong = [trial for trial in wrong if self.fails(trial, [])]
        count = SAMPLE_CALLS if goal.function else SAMPLE_GAMES
        self.sample = spread(self.wrong, count) + spread(goal.right, count)
        self.sample += spread([it for it in goal.guards if not isinstance(it, Game)], count)
        self.rejecters: list[Trial] = []  # The latest first.
        self.spent = 0

    def run(self) -> list[Edit]:
        """Tries each edit alone. One that leaves less wrong is a lead, from which others are tried.

        The leads get half of the work, and share it by how much of what was wrong each mends.
        """
        start = Lead(self.attempts([]), self.marks([]), 1, 0)
        leads = [start] if self.wrong else []
        while leads and self.spent < self.allowed:
            is_behind = 2 * start.spent < self.spent + HEAD_START
            lead = min(leads, key=lambda it: ((it is start) != is_behind, it.spent / it.promise))
            before = self.spent
            if (chosen := next(lead.attempts, None)) is None:
                leads.remove(lead)
            elif chosen and self.mends(chosen):
                return self.improved(chosen, lead)
            elif chosen and may_lead(chosen):
                marks = self.marks(chosen)
                gain = (sum(marks) - sum(lead.marks)) / (len(marks) - sum(lead.marks) or 1)
                alike = sum(other.marks == marks for other in leads)
                promise = max(gain, 0.05) ** 2 * lead.promise / (1 + alike) ** 2
                if gain >= 0:
                    leads.append(Lead(self.attempts(chosen), marks, promise, LEAD_WORK))
            lead.spent += self.spent - before
        return []

    def attempts(self, chosen: list[Edit]) -> Iterator[list[Edit]]:
        """For each further edit: the set with it, if that gets further in a wrong case, or else none."""
        left = [trial for trial in self.wrong[:1] + self.sample if self.fails(trial, chosen)]
        left = left or [trial for trial in self.rejecters if self.fails(trial, chosen)]
        probes = spread(list(dict.fromkeys(left)), 3 if self.goal.function else 1)
        if not probes:
            return
        reached = {probe: self.reach(probe, chosen) for probe in probes}
        watch = seen.Watch(*probes)
        self.steps_per_turn = watch.count // (len(probes) + int(watch.reach))
        self.spent += LEAD_WORK + 3 * watch.count
        for edit in edits.for_run(watch, self.goal, chosen):
            longer = [*chosen, edit]
            yield longer if any(self.reach(it, longer) > reached[it] for it in probes) else []

    def improved(self, remedy: list[Edit], lead: Lead) -> list[Edit]:
        """The best remedy mends the most of the other mistakes too, and has no needless edit."""
        most, end = len(self.others_mended_by(remedy)), self.spent + WORK // 4
        for other in lead.attempts if is_one_mistake(remedy) else ():
            if most == len(goals) or self.spent > end:
                break
            if other and (count := len(self.others_mended_by(other))) > most and self.mends(other):
                remedy, most = other, count
        for edit in remedy[:-1]:
            fewer = [other for other in remedy if other is not edit]
            remedy = fewer if self.mends(fewer) else remedy
        for at, edit in enumerate(remedy):
            options = ([*remedy[:at], other, *remedy[at + 1 :]] for other in edits.likelier(edit))
            remedy = next(filter(self.mends, options), remedy)
        return remedy

    def mends(self, chosen: list[Edit]) -> bool:
        goal = self.goal
        for trial in self.rejecters[:8] + self.sample + self.wrong + goal.right + goal.guards:
            if self.fails(trial, chosen):
                self.rejecters = list(dict.fromkeys([trial, *self.rejecters]))
                return False
        return True

    def others_mended_by(self, chosen: list[Edit]) -> list[int]:
        def is_mended(goal: Goal) -> bool:
            is_wrong = any(self.fails(trial, chosen) for trial in goal.wrong)
            return not is_wrong and is_one_mistake(chosen) and self.fails(goal.wrong[0], [])

        return [index for index, goal in goals.items() if is_mended(goal)]

    def marks(self, chosen: list[Edit]) -> tuple[float, ...]:
        """How right each case of the sample is, from 0 to 1."""
        return tuple(min(1, self.reach(it, chosen) / (self.due(it) or 1)) for it in self.sample)

    def due(self, trial: Trial) -> int:
        """A wrong case must be mended, and another must stay as right as it is."""
        if trial.needed is None and trial.before is None:
            trial.before = int(self.reach(trial, []))
        return trial.needed or trial.before or 0

    def fails(self, trial: Trial, chosen: list[Edit]) -> bool:
        reach = self.reach(trial, chosen)
        return reach < trial.end and reach < self.due(trial)

    def reach(self, trial: Trial, chosen: list[Edit]) -> float:
        self.spent += EDIT_WORK * use(chosen)
        reach = trial.reach()
        turns = 1 + int(reach) if isinstance(trial, Game) else 0
        self.spent += RUN_WORK + TURN_WORK * turns + self.steps_per_turn * max(turns, 1) // 20
        return reach


@dataclass(eq=False)
class Lead:
    attempts: Iterator[list[Edit]]
    marks: tuple[float, ...]
    promise: float
    spent: int


def may_lead(chosen: list[Edit]) -> bool:
    return is_one_mistake(chosen) and len(chosen) < MOST_EDITS and chosen[0].kind == "Change"


def is_one_mistake(chosen: list[Edit]) -> bool:
    """Whether they all edit the same code, on one line or on several."""
    return len({dump(edit.marked) for edit in chosen}) == 1


def spread(trials: list[Trial], count: int) -> list[Trial]:
    return trials[:: -(-len(trials) // count) or 1]

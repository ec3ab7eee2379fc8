"""How long a study still has to play, from the pace of a few games of each run."""

import time
from collections.abc import Sequence
from itertools import count

from skipbo_sim.lab.jobs import Job, Store
from skipbo_sim.lab.studies.questions import StudyQuestion
from skipbo_sim.runs.format.keys import key_of
from skipbo_sim.runs.plan import Plan
from skipbo_sim.runs.playing.pieces import batch_of
from skipbo_sim.runs.playing.play import play_here
from skipbo_sim.runs.recording import replayable_failures
from skipbo_sim.support.wording import counted

# The games that are timed are thrown away, so they stop at either limit.
_SECONDS_TO_TIME, _SHARE_TO_TIME = 0.5, 0.005


def _key(job: Job) -> list[object]:
    return ["done", job.more_games, *([key_of(plan), plan.games] for plan in job.plans)]


def note_as_done(question: StudyQuestion, store: Store) -> None:
    """A search picks its runs as it goes, so only a note can tell that they are all there."""
    for job in question.jobs:
        if job.more_games:
            store.result(_key(job), lambda: True)


def _seconds_for(plan: Plan, games: int) -> float:
    batch_of(plan, 0, plan.seatings(0, 1)).compile()
    for deals in (min(2**power, plan.deals) for power in count()):
        began = time.perf_counter()
        with replayable_failures(plan):
            played = play_here(plan, 0, plan.seatings(0, deals)).games
        seconds = time.perf_counter() - began
        if seconds > _SECONDS_TO_TIME or played > _SHARE_TO_TIME * games or deals == plan.deals:
            break
    return seconds * games / played


def seconds_left(questions: Sequence[StudyQuestion], store: Store) -> float:
    """By the clock, on the store's cores. Replays and typesetting are not counted."""
    plans: dict[str, Plan] = {}  # The longest of each key, which builds on the shorter ones.
    games: dict[str, int] = {}
    for job in (job for question in questions for job in question.jobs):
        if job.more_games and store.has_result(_key(job)):
            continue
        for plan in map(store.for_job(job.plans).with_luck, job.plans):
            key = key_of(plan)
            plans[key] = max(plans.get(key, plan), plan, key=lambda one: one.games)
            games[key] = games.get(key, 0) + job.more_games // len(job.plans)
    for key, plan in plans.items():
        games[key] += plan.games - store.games_kept(plan)
    seconds = sum(_seconds_for(plans[key], left) for key, left in games.items() if left)
    return seconds / store.workers.threads


def duration_words(seconds: float) -> str:
    """No finer than such an estimate is."""
    minutes = seconds / 60
    if minutes < 1:
        return "under a minute"
    if minutes < 90:
        return (
            f"about {counted(round(minutes) if minutes < 15 else 5 * round(minutes / 5), 'minute')}"
        )
    return f"about {round(minutes / 30) / 2:g} hours"

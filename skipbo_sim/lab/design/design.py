"""Search the options that a user lets vary for rules that meet their wants."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from skipbo_sim.analysis.conditions import (
    box_words,
    house_words,
    notes_on,
    settings_words,
    shared_bots_words,
)
from skipbo_sim.analysis.metrics import metrics_note
from skipbo_sim.engine.streams import MAX_SEED, fresh_seed
from skipbo_sim.findings.measures import stacked
from skipbo_sim.lab.arguments import Setup
from skipbo_sim.lab.design.rules_files import MOST_FILES, rules_folder, write_rules
from skipbo_sim.lab.design.search import Effort, Search, Targets
from skipbo_sim.lab.design.space import Setting, Space, read_space
from skipbo_sim.lab.design.verdict import Confirmed, Design, Verdict
from skipbo_sim.lab.design.wants import read_wants, want_texts
from skipbo_sim.lab.jobs import Job, Store
from skipbo_sim.lab.measures import (
    MOST_MEASURES,
    AsRun,
    Measure,
    Measured,
    built_in_measures,
    measures_luck_note,
    read_measures,
    skill_words,
)
from skipbo_sim.lab.settings import HOUSE_RULES
from skipbo_sim.runs.plan import MAX_GAMES, read_count
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.errors import InputError, known_name
from skipbo_sim.support.options import whole_number
from skipbo_sim.support.wording import counted

USUAL_TRIES, MOST_TRIES, USUAL_BEST = 300, 5000, 5
CONFIRM_FACTOR = 4  # Each look at fresh deals halves the intervals, unless the user sets its size.
_ALWAYS_SHOWN = ("turns", "unfairness")


@dataclass(frozen=True)
class _Task:
    space: Space
    known: Mapping[str, Measure]
    want_texts: Sequence[str]
    goal: Measure | None
    direction: int
    steering: Sequence[Measure]  # Those of the wants, and then the goal.
    shown: Sequence[Measure]
    effort: Effort
    looks: Sequence[int]  # The fresh games for a finalist, and for one that is then undecided.
    seed: int
    save: Path | None

    def _measured(
        self, store: Store, tables: Sequence[Setup], measures: Sequence[Measure]
    ) -> tuple[list[list[Measured]], list[StoredRun]]:
        """Each measure at each of the tables, and the runs that it took."""
        kinds = {measure.bots: measure for measure in measures}
        plans = {bots: list(map(measure.plan, tables)) for bots, measure in kinds.items()}
        found = [[one.take(store, plan) for plan in plans[one.bots]] for one in measures]
        played = dict.fromkeys(one.bots for one in measures if one.of_run)
        runs = [store.run(plan) for bots in sorted(played, key=bool) for plan in plans[bots]]
        for run in runs:
            run.memo.clear()  # The store keeps hundreds of runs, and their sums are large.
        return found, runs

    def _search(self, store: Store) -> Search:
        space = self.space

        def figures(setting: Setting, games: int) -> Array:
            tables = space.tables(space.at(setting), games, self.seed)
            measured, _ = self._measured(store, tables, self.steering)
            found = [stacked([one.estimate for one in several]) for several in measured]
            return np.array([[one.value, one.low, one.high] for one in found]).swapaxes(1, 2)

        ranges = [(want.least, want.most) for want in read_wants(self.want_texts, self.known)]
        targets = Targets(ranges, self.direction, self.looks[-1])
        return Search(space, targets, self.effort, self.seed, figures)

    def _confirmed(self, store: Store, setup: Setup, games: int) -> Confirmed:
        tables = self.space.tables(setup, games, fresh_seed(self.seed))
        found, runs = self._measured(store, tables, self.shown)
        measured = {measure.name: one for measure, one in zip(self.shown, found, strict=True)}
        return Confirmed(setup, games, measured, runs[: len(tables)], runs[len(tables) :])

    def do(self, store: Store, playable: Setup) -> Design:
        space, games_before = self.space, store.games
        # A first small run shows the units of the user's measures, and any slip in them.
        own = [measure for measure in self.shown if not measure.has_unit]
        self._measured(store, space.tables(playable, self.effort.sizes[0], self.seed), own)
        wants, search = read_wants(self.want_texts, self.known), self._search(store)
        picked = list(map(space.at, search.finalists())) if space.size > 1 else [playable]
        finalists = [self._confirmed(store, setup, self.looks[0]) for setup in picked]
        has_before = all(one.changes(space.given) for one in finalists) and not space.fault(
            space.given
        )
        before = self._confirmed(store, space.given, self.looks[0]) if has_before else None
        verdict = Verdict(
            space, self.shown, wants, self.goal, self.direction, finalists, before, len(self.looks)
        )
        for games in self.looks[1:]:
            finalists = [
                self._confirmed(store, one.setup, games) if verdict.is_undecided(one) else one
                for one in finalists
            ]
            verdict = replace(verdict, finalists=finalists)
        rule_sets = [space.rules_of(one.setup) for one in verdict.ranked]
        commented = list(zip(rule_sets, map(verdict.comment, verdict.ranked), strict=True))
        files = write_rules(self.save, space.game, commented) if self.save else []
        return Design(
            title=verdict.title(),
            sentences=verdict.sentences(),
            conditions=self._conditions(finalists, search),
            warnings=verdict.warnings(),
            is_experiment=True,
            table=verdict.table(files),
            headings=verdict.headings(),
            units=verdict.units(),
            chart=verdict.chart(),
            rules=dict(rule_sets[0]),
            house_rules=verdict.ranked[0].setup.house_rules,
            meets_wants=verdict.meets_wants,
            rule_sets=rule_sets,
            games_played=store.games - games_before,
        )

    def _conditions(self, finalists: Sequence[Confirmed], search: Search) -> str:
        space, varied = self.space, {axis.name for axis in self.space.axes}
        runs = [run for one in finalists for run in one.runs]
        plans = [run.plan for run in runs]
        kept = {name: v for name, v in space.rules_of(space.given).items() if name not in varied}
        words = [space.game.title, shared_bots_words(plans), settings_words(kept)]
        words += [house_words(plans) * (HOUSE_RULES not in varied)]
        words += ["other rules at default" + box_words(plans)]
        words += [skill_words(run.plan for run in finalists[0].skill_runs)]
        most = max(one.games for one in finalists)
        more = f" ({most:,} where those left a want undecided)" * (most > self.looks[0])
        conditions = (
            f"{', '.join(filter(None, words))}, {counted(self.looks[0], 'game')} for each row{more}"
            f" on the same deals, seed {plans[0].seed}.{notes_on(runs)}"
        )
        conditions += metrics_note([one.metric for one in self.shown if one.metric], runs[0])
        first = finalists[0]
        conditions += measures_luck_note(first.runs[0], first.measured)
        if not search.games:
            return conditions
        tried, unplayable = len(search.games), len(search.unplayable)
        of_all = f"all {tried:,}" if tried == space.size else f"{tried:,} of the {space.size:,}"
        return (
            f"{conditions} The search tried {of_all} settings on other deals, those of seed"
            f" {self.seed}, at up to {counted(self.effort.games, 'game')} each."
        ) + f" {unplayable:,} more can't be played." * bool(unplayable)

    @property
    def games(self) -> int:
        """About the most that it plays, for the progress bar."""
        effort, size = self.effort, self.space.size
        tries = min(size, effort.tries)
        searched = min(tries * effort.sizes[0] + effort.race_games, tries * effort.games)
        searched = round(searched * 4 / 3)  # Games that a longer run copies count again.
        confirmed = min(size + (size > 1), effort.best + 1) * self.looks[0] + sum(self.looks[1:])

        def runs_for(measures: Sequence[Measure]) -> int:
            return len(self.space.counts) * len({one.bots for one in measures if one.of_run})

        return searched * runs_for(self.steering) * (size > 1) + confirmed * runs_for(self.shown)


def design_job(
    setup: Setup,
    vary: object,
    want: object,
    *,
    maximise: str | None = None,
    minimise: str | None = None,
    measures: object = None,
    skill_bots: object = None,
    tries: int = USUAL_TRIES,
    best: int = USUAL_BEST,
    confirm: object = None,
    save: object = None,
    as_run: AsRun | None = None,
    extra: Sequence[Measure] = (),  # Of a preset, beside the built-in ones.
) -> Job:
    space = read_space(setup, vary)
    known = built_in_measures(setup, skill_bots=skill_bots) | {one.name: one for one in extra}
    names = read_measures(known, measures, space.game, as_run)
    texts = want_texts(want)
    steering = [one.measure for one in read_wants(texts, known)]
    if maximise is not None and minimise is not None:
        raise InputError("Give maximise or minimise, not both. Turn the other into a want.")
    objective = minimise if maximise is None else maximise
    goal = None if objective is None else known[known_name("measure", objective, known)]
    if not steering and not (goal and space.axes):
        raise InputError(
            'Say what the rules should achieve: a want such as "turns=18..22", or options to vary'
            " and a measure to maximise or minimise."
        )
    steering += [goal] if goal else []
    names = list(dict.fromkeys([*(one.name for one in steering), *names, *_ALWAYS_SHOWN]))
    if len(names) > MOST_MEASURES:
        raise InputError(f"A design shows at most {MOST_MEASURES} measures. Leave some out.")
    games = read_count(setup.games)
    looks = [min(games * CONFIRM_FACTOR**look, MAX_GAMES) for look in (1, 2)]
    if confirm is not None or space.size == 1:
        looks = [looks[0] if confirm is None else read_count(confirm, "confirm")]
    tries, best = (
        whole_number("tries", tries, 1, MOST_TRIES),
        whole_number("best", best, 1, MOST_FILES),
    )
    task = _Task(
        space=space,
        known=known,
        want_texts=texts,
        goal=goal,
        direction=0 if goal is None else 1 if minimise is None else -1,
        steering=steering,
        shown=[known[name] for name in names],
        effort=Effort(games, tries, best),
        looks=looks,
        save=None if save is None else rules_folder(save, best),
        seed=whole_number("seed", setup.seed, 0, MAX_SEED),
    )
    playable = space.at(space.first_playable())
    if space.size == 1:  # Nothing to search: the one setting is only confirmed.
        tables, more = space.tables(playable, looks[0], fresh_seed(task.seed)), 0
    else:  # Which settings will be played is not known yet, so the starting point stands for them.
        start = playable if space.fault(space.given) else space.given
        tables, more = space.tables(start, games, task.seed), task.games
    plans = [one.plan() for one in tables]
    of_skill = [one.plan(tables[0]) for one in task.shown if one.bots and skill_bots is not None]

    def do(store: Store) -> Design:
        """The user's bots for skill have a say on luck too."""
        return task.do(store.for_job(plans + of_skill) if of_skill else store, playable)

    return Job(plans, do, more)

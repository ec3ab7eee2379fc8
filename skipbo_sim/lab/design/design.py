"""Search the options that a user lets vary for rules that meet their wants."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from skipbo_sim.analysis.conditions import box_words, house_words, settings_words, shared_bots_words
from skipbo_sim.analysis.house_rules import acts_words
from skipbo_sim.bots.players import read_players
from skipbo_sim.engine.game import Game
from skipbo_sim.engine.streams import MAX_SEED, fresh_seed
from skipbo_sim.findings.measures import stacked
from skipbo_sim.lab.arguments import Setup
from skipbo_sim.lab.design.measures import MOST_MEASURES, SKILL, AsRun, Measure, read_measures
from skipbo_sim.lab.design.rules_files import MOST_FILES, rules_folder, write_rules
from skipbo_sim.lab.design.search import Aims, Effort, Search
from skipbo_sim.lab.design.space import Setting, read_space
from skipbo_sim.lab.design.tables import Tables, read_skill_bots
from skipbo_sim.lab.design.verdict import Confirmed, Design, Verdict
from skipbo_sim.lab.design.wants import read_wants, want_texts
from skipbo_sim.lab.jobs import Job, Store, warnings_by_name
from skipbo_sim.runs.plan import DEFAULT_PLAYERS, MAX_GAMES, read_count
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.errors import InputError, known_name
from skipbo_sim.support.options import Option, Settings, whole_number
from skipbo_sim.support.wording import counted, listed

USUAL_TRIES, MOST_TRIES, USUAL_BEST = 300, 5000, 5
CONFIRM_FACTOR = 4  # Each look at fresh deals halves the intervals, unless the user sets its size.
_ALWAYS_SHOWN = ("turns", "unfairness")
_PLAYERS = Option("players", DEFAULT_PLAYERS, "", 1, 1000)


def _counts(game: Game, bots: object, players: object) -> list[int]:
    if players is None:
        named = len(read_players(game, bots))
        return [game.check_players(DEFAULT_PLAYERS if named == 1 else named)]
    if isinstance(players, str):
        players = [_PLAYERS.read(one, 0) for one in players.split(",")]
    several = players if isinstance(players, Iterable) else [players]
    return sorted(set(map(game.check_players, several))) or _counts(game, bots, None)


@dataclass(frozen=True)
class _Task:
    tables: Tables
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

    def _search(self, store: Store) -> Search:
        space = self.tables.space

        def figures(setting: Setting, games: int) -> Array:
            rules = space.rules_at(setting)
            measured = self.tables.measured(store, rules, games, self.seed, self.steering)
            found = [stacked([one.estimate for one in several]) for several in measured]
            return np.array([[one.value, one.low, one.high] for one in found]).swapaxes(1, 2)

        ranges = [(want.least, want.most) for want in read_wants(self.want_texts, self.known)]
        aims = Aims(ranges, self.direction, self.looks[-1])
        return Search(space, aims, self.effort, self.seed, figures)

    def _confirmed(self, store: Store, rules: Settings, games: int) -> Confirmed:
        seed = fresh_seed(self.seed)
        found = self.tables.measured(store, rules, games, seed, self.shown)
        measured = {measure.name: one for measure, one in zip(self.shown, found, strict=True)}
        runs = list(map(store.run, self.tables.plans(rules, games, seed)))
        return Confirmed(rules, games, measured, runs)

    def do(self, store: Store, playable: Settings) -> Design:
        space, games_before = self.tables.space, store.games
        # A first small run shows the units of the user's measures, and any slip in them.
        own = [measure for measure in self.shown if measure.unit is None]
        self.tables.measured(store, playable, self.effort.sizes[0], self.seed, own)
        wants, search = read_wants(self.want_texts, self.known), self._search(store)
        picked = list(map(space.rules_at, search.finalists())) if space.size > 1 else []
        finalists = [self._confirmed(store, rules, self.looks[0]) for rules in picked or [playable]]
        is_unchanged = (not any(space.changes(f.rules, n) for n in space.counts) for f in finalists)
        has_before = not any(is_unchanged) and not space.fault(space.given)
        before = self._confirmed(store, space.given, self.looks[0]) if has_before else None
        verdict = Verdict(
            space, self.shown, wants, self.goal, self.direction, finalists, before, len(self.looks)
        )
        for games in self.looks[1:]:
            finalists = [
                self._confirmed(store, one.rules, games) if verdict.is_undecided(one) else one
                for one in finalists
            ]
            verdict = replace(verdict, finalists=finalists)
        commented = [(one.rules, verdict.comment(one)) for one in verdict.ranked]
        files = write_rules(self.save, space.game, commented) if self.save else []
        return Design(
            title=verdict.title(),
            sentences=verdict.sentences(),
            conditions=self._conditions(finalists, search),
            warnings=self._warnings(store, verdict),
            is_experiment=True,
            table=verdict.table(files),
            headings=verdict.headings(),
            units=verdict.units(),
            chart=verdict.chart(),
            rules=dict(verdict.ranked[0].rules),
            meets_wants=verdict.meets_wants,
            rule_sets=[one.rules for one in verdict.ranked],
            games_played=store.games - games_before,
        )

    def _warnings(self, store: Store, verdict: Verdict) -> list[str]:
        runs = {}
        for name, one in verdict.rows.items():
            for played_by in dict.fromkeys(measure.played_by for measure in self.shown):
                for plan in self.tables.plans(
                    one.rules, one.games, fresh_seed(self.seed), played_by
                ):
                    words = [name.lower() if one is not verdict.before else "the rules unchanged"]
                    words += [f"{plan.players} players"] * (len(one.runs) > 1)
                    words += ["the bots for skill"] * (played_by != "bots")
                    runs[listed(words)] = store.run(plan)
        return [*warnings_by_name(runs), *verdict.warnings()]

    def _conditions(self, finalists: Sequence[Confirmed], search: Search) -> str:
        space, plans = self.tables.space, [run.plan for run in finalists[0].runs]
        varied = {axis.option.name for axis in space.axes if not axis.seat}
        kept = settings_words({n: v for n, v in space.given.items() if n not in varied})
        words = [space.game.title, shared_bots_words(plans), kept, house_words(plans)]
        runs = [run for one in finalists for run in one.runs]
        words.append("other rules at default" + box_words([run.plan for run in runs]))
        if any(measure.name == SKILL for measure in self.shown):
            strong, weak = (bot.name for bot in self.tables.skill_bots)
            words.append(f"skill from one {strong} among {weak} players in rotated seats")
        most = max(one.games for one in finalists)
        more = f" ({most:,} where those left a want undecided)" * (most > self.looks[0])
        conditions = (
            f"{', '.join(filter(None, words))}, {counted(self.looks[0], 'game')} for each row{more}"
            f" on the same deals, seed {plans[0].seed}.{acts_words(runs)}"
        )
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
        effort, size = self.effort, self.tables.space.size
        tries = min(size, effort.tries)
        searched = min(tries * effort.sizes[0] + effort.race_games, tries * effort.games)
        searched = round(searched * 4 / 3)  # Games that a longer run copies count again.
        confirmed = min(size + (size > 1), effort.best + 1) * self.looks[0] + sum(self.looks[1:])
        runs_for = self.tables.runs_for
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
) -> Job:
    game, bots = setup.find_game(), setup.bots
    space = read_space(game, _counts(game, bots, setup.players), setup.rules, vary)
    known, names = read_measures(game, measures, as_run)
    texts = want_texts(want)
    steering = [one.measure for one in read_wants(texts, known)]
    if maximise is not None and minimise is not None:
        raise InputError("Give maximise or minimise, not both. Turn the other into a want.")
    aimed = minimise if maximise is None else maximise
    goal = None if aimed is None else known[known_name("measure", aimed, known)]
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
        tables=Tables(space, bots, read_skill_bots(game, skill_bots)),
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
    playable = space.rules_at(space.first_playable())
    if space.size == 1:  # Nothing to search: the one setting is only confirmed.
        plans = task.tables.plans(playable, looks[0], fresh_seed(task.seed))
        return Job(plans, lambda store: task.do(store, playable))
    # Which settings will be played is not known yet, so the starting point stands for them.
    plans = task.tables.plans(
        playable if space.fault(space.given) else space.given, games, task.seed
    )
    return Job(plans, lambda store: task.do(store, playable), task.games)

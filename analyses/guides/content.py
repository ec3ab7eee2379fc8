"""A guide's words with its measured figures, as plain data for the PDF and the Markdown."""

from pathlib import Path
from typing import Any

from analyses.guides.examples import examples
from analyses.guides.guide import SEED, Guide
from analyses.guides.partings import shares_of_habits
from analyses.guides.worth import wins_against, worths
from skipbo_sim.findings.digits import fair_percent, in_a_cell
from skipbo_sim.statistics.intervals import Estimate
from skipbo_sim.support.wording import listed

_OPPONENTS = {
    "greedy": "people who play whatever fits",
    "planner": "practised players who plan each turn",
    "master(depth=1)": "a very strong program",
}


def _whole(share: Estimate) -> str:
    """A rule of thumb needs no decimals, unless it is worth little."""
    games = 100 * share.value
    return f"{games:.0f}" if games >= 1.5 else f"{games:.1f}"


def _strength(guide: Guide, out: Path) -> list[list[str]]:
    rows = [["You win, against", *(f"{players} players" for players in guide.players)]]
    for bot in guide.yardsticks:
        wins = (wins_against(guide, bot, players, out) for players in guide.players)
        cells = (in_a_cell(one, "percent", compact=True) for one in wins)
        rows.append([f"{_OPPONENTS[bot]} ({bot})", *cells])
    return [*rows, ["An even share would be", *(fair_percent(1 / n) for n in guide.players)]]


def _method(guide: Guide) -> str:
    return (
        "A bot called pupil follows this guide and nothing else. A rule's worth is how many more"
        " games in 100 it wins with that rule than with the others alone, so the worths don't add"
        f" up. Each figure is from about {guide.games:,} games against {guide.opponent}, on the"
        f" same deals in every seat (seed {SEED}); ± gives its 95% interval. The habits are from"
        f" {guide.reviewed_games} games of greedy, with every move judged by master, our strongest"
        " bot. The pictures are from pupil's games, and master agrees with their advice."
    )


def content(guide: Guide, out: Path) -> dict[str, Any]:
    """The runs are kept in `out`. Stops if a rule doesn't clearly help where it is given."""
    measured = {players: worths(guide, players, out) for players in guide.players}
    for players, by_switch in measured.items():
        if unclear := [switch for switch, worth in by_switch.items() if not worth.is_clear]:
            raise SystemExit(
                f"With {players} players, the games don't show that {listed(unclear)} helps. Play"
                f" more games, or change the rule's `players`, in {guide.name}.toml."
            )
    main, pictured = measured[guide.players[0]], examples(guide)
    ranked = sorted(guide.rule, key=lambda rule: -main[rule.switch].gain.value)
    worth = [["Extra wins in 100 games", *(f"{players} players" for players in guide.players)]]
    for number, rule in enumerate(ranked, 1):
        found = (by_switch.get(rule.switch) for by_switch in measured.values())
        cells = (in_a_cell(w.gain, "points", compact=True) if w else "skip it" for w in found)
        worth.append([f"{number}. {rule.title}", *cells])
    habits = sorted(
        zip(shares_of_habits(guide), guide.habit, strict=True), key=lambda h: -h[0].value
    )
    return {
        "title": guide.title,
        "picture_scale": guide.picture_scale,
        "new_page_at_rule": guide.new_page_at_rule,
        "introduction": guide.introduction,
        "strength": _strength(guide, out),
        "ranking": (
            "The most valuable come first. Beside each is how many more games in 100 it wins you"
            f" with {guide.players[0]} players, against {_OPPONENTS[guide.opponent]}."
        ),
        "rules": [
            rule.model_dump()
            | pictured[rule.switch]._asdict()
            | {"number": number, "worth": "+" + _whole(main[rule.switch].gain)}
            for number, rule in enumerate(ranked, 1)
        ],
        "habits": [
            {"title": habit.title, "text": habit.text, "share": f"{share.value:.0%}"}
            for share, habit in habits
        ],
        "worth": worth,
        "method": _method(guide),
        "card": [{"line": rule.card, "number": ranked.index(rule) + 1} for rule in guide.rule],
    }

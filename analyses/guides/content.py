"""A guide's words with its measured figures, as plain data for the PDF and the Markdown."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from analyses.guides.examples import examples
from analyses.guides.figures import Worth, stopped_rounds, wins, wins_alone, worths
from analyses.guides.guide import FAMILY, PRACTISED, SEED, TEAMS, Guide
from analyses.guides.partings import shares_of_habits
from skipbo_sim.findings.digits import fair_percent, in_a_cell
from skipbo_sim.lab.arguments import Setup
from skipbo_sim.lab.rules_of_thumb.rule import PUPIL
from skipbo_sim.statistics.intervals import Estimate
from skipbo_sim.support.wording import listed

_OPPONENTS = {
    "beginner": "new players",
    FAMILY: "family players",
    PRACTISED: "players who plan each turn",
    "master": "our strongest program",
}
_ABOUT_OPPONENTS = (
    "All these players are computer programs. The new and the family players are our guess at how"
    " people play: they know some of these rules, look a few cards ahead, and sometimes overlook a"
    " pile. ± is the margin of error."
)
_PLANNERS = "Against planners"
_HARMS = " But skip this rule with {}: against family players, it then lost more games than it won."

Measured = Mapping[str, Mapping[str, Worth]]  # By a column's heading, and by switch.


def _whole(share: Estimate) -> str:
    """A rule of thumb needs no decimals, unless it is worth little."""
    games = 100 * share.value
    return f"{games:.0f}" if abs(games) >= 1.5 else f"{games:.1f}"


def _signed(gain: Estimate) -> str:
    return "+" * bool(gain.value > 0) + _whole(gain)


def _sign(worth: Worth | None) -> int:
    """1 if the rule clearly helps, -1 if it clearly harms, and otherwise 0."""
    return 0 if worth is None or not worth.is_clear else 1 if worth.gain.value > 0 else -1


def _unless(words: str, tables: list[str]) -> str:
    return words.format(" or ".join(tables)) if tables else ""


def _rules_numbered(numbers: list[int]) -> str:
    return f"rule{'s' * (len(numbers) > 1)} {listed(numbers)}"


def _strength(guide: Guide, tables: Mapping[str, Setup]) -> list[list[str]]:
    rows = [["With all the rules you win, against", *tables]]
    for bot, games in guide.yardsticks.items():
        found = (wins(replace(table, bots=bot, games=games)) for table in tables.values())
        rows.append([_OPPONENTS[bot], *(in_a_cell(one, "percent", compact=True) for one in found)])
    shares = (fair_percent(table.plan().fair_share) for table in tables.values())
    return [*rows, ["Among equals you would win", *shares]]


def _check(guide: Guide, measured: Measured) -> None:
    for rule in guide.rules_of_thumb:
        if all(_sign(by_switch.get(rule.switch)) <= 0 for by_switch in measured.values()):
            raise SystemExit(
                f"The games don't show that {rule.switch} helps at any table. Play more games in"
                f" {guide.name}.toml, or drop the rule."
            )


def _cell(worth: Worth | None) -> str:
    if worth is None:
        return "skip it"
    return in_a_cell(worth.gain, "points", compact=True) + "?" * (not worth.is_clear)


def _partners(
    guide: Guide, table: Setup, measured: Measured, number: Mapping[str, int]
) -> Iterator[str]:
    yield guide.with_partners
    teams, singles = measured[TEAMS], measured[f"{table.players} players"]
    helping = [switch for switch, worth in teams.items() if _sign(worth) > 0]
    best = next(rule for rule in guide.rules_of_thumb if rule.switch == helping[0])
    words = (
        f"Against two family players, you win {_whole(wins(table))} games in 100 if you both follow"
        f" this guide, and {_whole(wins_alone(table))} if your partner is a family player too. Our"
        f' team gained most from rule {number[best.switch]}, "{best.title}":'
        f" {_whole(teams[best.switch].gain)} games in 100."
    )
    skipped = [one for one in helping if one not in singles or _sign(singles[one]) < 0]
    if numbers := sorted(number[switch] for switch in skipped):
        words += f" Do follow {_rules_numbered(numbers)}, which four single players should skip."
    yield words


def _going_round(guide: Guide, which: str) -> Iterator[str]:
    players, limit = guide.main.players, guide.main.plan().rules["max_turns"]
    without = f"{PUPIL}({', '.join(f'{switch}=false' for switch in guide.go_round)})"
    stalled, _ = stopped_rounds(guide, [PUPIL] * players)
    left, rounds = stopped_rounds(guide, [without, *[PUPIL] * (players - 1)])
    yield (
        f"By {which} you may take a card only to play it again. If everybody does, one card can go"
        f" round the table for ever: with {players} such players, {_whole(stalled)} rounds in 100"
        f" were still going after {limit:,} turns. When you see that, one of you should stop"
        f" following {which}. When one did, {round(left.value * rounds) or 'none'} of"
        f" {rounds:,} rounds ran that long."
    )


def _method(guide: Guide) -> str:
    games = guide.games
    return (
        f"A program called {PUPIL} follows this guide and nothing else. It played the same deals"
        f" with and without each rule, in every seat: {games[FAMILY]:,} games against family"
        f" players (the bot {FAMILY}), and {games[PRACTISED]:,} against players who plan each turn"
        f" ({PRACTISED}), on seed {SEED}. The first table has {guide.yardsticks['beginner']:,}"
        f" games against new players (beginner), and {guide.yardsticks['master']:,} against our"
        " strongest program (master), where the luck of the cards is taken out if that narrows the"
        f" margin. Margins are 95% intervals. The habits are those of the bot greedy in"
        f" {guide.reviewed_games} games, as master judges them. The pictures are from {PUPIL}'s"
        " games, and master agrees with their advice."
    )


def content(guide: Guide, out: Path) -> dict[str, Any]:
    """The runs are kept in `out`."""
    tables = {heading: replace(table, out=out) for heading, table in guide.tables.items()}
    first, main = next(iter(tables.items()))
    measured = {heading: worths(table) for heading, table in tables.items()}
    measured[_PLANNERS] = worths(replace(main, bots=PRACTISED, games=guide.games[PRACTISED]))
    _check(guide, measured)
    singles = {"4 players": "4 single players"} if guide.with_partners else {}
    harms = {
        switch: [singles.get(at, at) for at in tables if _sign(measured[at].get(switch)) < 0]
        for switch in measured[first]
    }
    number = {switch: nth for nth, switch in enumerate(measured[first], 1)}
    ranked = sorted(guide.rules_of_thumb, key=lambda rule: number[rule.switch])
    worth = [["Rule", *measured]]
    for nth, rule in enumerate(ranked, 1):
        cells = (_cell(by_switch.get(rule.switch)) for by_switch in measured.values())
        worth.append([f"{nth}. {rule.title}", *cells])
    has_doubts = any(cell.endswith("?") for row in worth[1:] for cell in row[1:])
    card = [
        {
            "line": rule.card + _unless(" Not with {}.", harms[rule.switch]),
            "rules": _rules_numbered([number[rule.switch]]),
        }
        for rule in guide.rules_of_thumb
    ]
    notes = {}
    if guide.with_partners:
        notes["With partners"] = list(_partners(guide, tables[TEAMS], measured, number))
    if guide.go_round:
        which = _rules_numbered(sorted(number[switch] for switch in guide.go_round))
        notes["If everybody follows this guide"] = list(_going_round(guide, which))
        card.append(
            {"line": "If one card keeps going round the table, stop taking it.", "rules": which}
        )
    pictured = examples(guide)
    habits = sorted(
        zip(shares_of_habits(guide), guide.habit, strict=True), key=lambda h: -h[0].value
    )
    return {
        "title": guide.title,
        "introduction": guide.introduction,
        "strength": _strength(guide, tables),
        "opponents": _ABOUT_OPPONENTS,
        "ranking": (
            "Beside each rule is how many more games in 100 it won, against family players in a"
            f" game for {main.players}. The highest come first."
        ),
        "rules": [
            {"switch": rule.switch, "title": rule.title, "number": nth}
            | {"text": rule.text + _unless(_HARMS, harms[rule.switch])}
            | pictured[rule.switch]._asdict()
            | {"worth": _signed(measured[first][rule.switch].gain)}
            for nth, rule in enumerate(ranked, 1)
        ],
        "notes": [{"title": title, "paragraphs": words} for title, words in notes.items()],
        "habits": [
            {
                "title": habit.title,
                "text": habit.text,
                "share": f"{share.value:.0%} ±{math.ceil(50 * (share.high - share.low))}",
            }
            for share, habit in habits
        ],
        "about_worth": (
            "How many more games in 100 a rule wins you, if you already follow all the others. So"
            " the figures don't add up. They are against family players, but the last column is for"
            f" {first}, against {_OPPONENTS[PRACTISED]}."
            + " A question mark means that it could be chance."
            * has_doubts
        ),
        "worth": worth,
        "method": _method(guide),
        "card": card,
    }

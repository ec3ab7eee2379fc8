"""Does it matter who starts, and what should we do about it?"""

from typing import NamedTuple

from skipbo_sim.analysis.conditions import FEW_DEALS, WARN_ABOVE
from skipbo_sim.report.content import Answer, Picture
from skipbo_sim.report.first_page.evidence import Dossier, Evidence, beside
from skipbo_sim.report.first_page.numbers import (
    NONE_FINISHED,
    PLAY_MORE,
    TOO_FEW,
    big,
    in_100,
    is_rough,
    whole,
)
from skipbo_sim.report.first_page.readings import under_readings
from skipbo_sim.runs.plan import Plan
from skipbo_sim.statistics.claims import is_fair
from skipbo_sim.statistics.intervals import Estimate
from skipbo_sim.support.wording import listed

QUESTION = "Does it matter who starts?"
_SLIGHT, _MODEST = 0.02, 0.03  # Beyond a fair share. The first hardly shows at a real table.
_PLACES = "first second third fourth fifth sixth seventh eighth ninth tenth".split()  # noqa: SIM905


class _Shares(NamedTuple):
    """Of the games or rounds that somebody won, by side in playing order."""

    wins: Estimate
    noun: str
    won: float  # How many deals that is.
    differ: bool
    are_level: bool


def _said(share: float) -> str:
    return f"{whole(share)} in 100"


def _shares(evidence: Evidence) -> _Shares:
    rows, sides = evidence.rows, evidence.plan.sides
    noun, finished = (
        "round" if evidence.show == "starter" else "game",
        rows["fair_share"][0] * sides,
    )
    wins, won = evidence.column("win_rate")[:sides], finished * rows[f"{noun}s"][0]
    won /= evidence.plan.games_per_deal * (evidence.plan.rules["rounds"] if noun == "round" else 1)
    if 0 < finished < 1 - WARN_ABOVE:
        has_own = "of_finished" in rows.columns
        wins = evidence.column("of_finished")[:sides] if has_own else wins.scaled(1 / finished)
        wins, noun = wins.within(0, 1), f"finished {noun}"
    is_level = bool(finished) and is_fair(evidence.column("edge").scaled(1 / finished), _SLIGHT)
    return _Shares(wins, noun, won, rows["is_real"].any(), is_level)


def _seats_differ_in_rules(plan: Plan) -> bool:
    return any(one.per_seat and isinstance(plan.rules[one.name], list) for one in plan.game.options)


def _verdict(shares: _Shares, plan: Plan) -> str:
    wins = shares.wins.value
    if shares.are_level:
        return "Hardly at all."
    if not shares.differ:
        return TOO_FEW if is_rough(shares.wins[0]) else "These games show no clear difference."
    if _seats_differ_in_rules(plan):
        return "The seats are not equal, but they also differ in their rules."
    how_much = "A little" if abs(wins - plan.fair_share).max() < _MODEST else "Yes"
    if shares.wins.low[0] > plan.fair_share:
        return f"{how_much}: it helps to start."
    if shares.wins.high[0] < plan.fair_share:
        return f"{how_much}: it hurts to start."
    return f"{how_much}: some seats do better than others."


def _sentence(evidence: Evidence, shares: _Shares) -> str:
    plan, wins = evidence.plan, shares.wins
    side, last = "player" if plan.sides == plan.players else "pair", plan.sides - 1
    ends = {int(wins.value.argmax()), int(wins.value.argmin())} if shares.differ else {last}
    others = [
        f"the {'last' if at == last > 1 else _PLACES[at]} {side} wins {whole(wins.value[at])}"
        for at in sorted(ends - {0})
    ]
    first = f"the first {side}" + " of a round" * (evidence.show == "starter")
    winners = listed([f"{first} wins {in_100(wins[0], shares.noun)}", *others])
    fair = f"An equal share would be {whole(plan.fair_share)}."
    return f"Among {evidence.who.several}, {winners}. {fair}"


def _over_a_game(seats: Evidence) -> list[str]:
    shares = _shares(seats)
    if shares.are_level:
        return ["Over a whole game, that evens out."]
    wins = [whole(share) for share in shares.wins.value]
    turns, who = "Of", "the seats"
    if seats.plan.rules["starter"] == "rotate":
        turns, who = "The seats start different rounds, and of", "they"
    words = f"{turns} 100 whole {shares.noun}s {who} win {listed(wins)}."
    return [words] * shares.differ


def _by_chips(balance: Evidence) -> str:
    """Nothing, unless the search found chips that are clearly fairer."""
    usual, chips = (balance.rows[name].to_list() for name in ("usual_chips", "orange_chips"))
    if chips == usual:
        return ""
    is_even = is_fair(balance.column("edge"), _SLIGHT)
    result = "gives {} nearly equal chances" if is_even else "makes it fairer for {}"
    instead = f", instead of {usual[0]} each" * (len({*usual}) == 1)
    instead += ", and leave the rest in the box" * (sum(chips) < sum(usual))
    deal = f"{listed(chips)} orange chips in playing order{instead}"
    return f"{deal}. That {result.format(balance.who.several)}"


def _to_do(plan: Plan, game: _Shares | None, balances: list[Evidence]) -> str:
    if game and game.are_level:
        return "Nothing. Sit as you like."
    if (
        game
        and not game.differ
        and is_rough(game.wins[0])
        and plan.rules.get("starter") != "random"
    ):
        return PLAY_MORE
    if _seats_differ_in_rules(plan) or plan.game.house_rules:
        return "Move one seat along after every game, until everybody has had each seat."
    if "starter" in plan.rules:
        if plan.rules["starter"] == "random":
            return "Keep drawing lots for the start. That shares out any advantage equally."
        return "Draw lots for who starts each round. That shares out the advantage equally."
    turns = "Take turns to start."
    if chips := next(filter(None, map(_by_chips, balances)), ""):
        return f"{turns} Or hand out {chips}."
    return turns


def answer(dossier: Dossier) -> Answer | None:
    """Where players differ and keep their seats, the games can't tell seat from skill."""
    plan, by_rounds = dossier.usual, "starter" in dossier.usual.rules
    several = [one for one in dossier.of("starter" if by_rounds else "seats") if one.plan.rotate]
    if not several:
        return None
    main, shares = several[0], _shares(several[0])
    if shares.won < FEW_DEALS:
        verdict = TOO_FEW if shares.won else NONE_FINISHED
        return Answer(QUESTION, verdict, to_do=PLAY_MORE * bool(shares.won), sources=[main.section])
    sentences = [_sentence(main, shares)]
    if (other := beside(main, several)) and (theirs := _shares(other)).won >= FEW_DEALS:
        wins = in_100(theirs.wins[0], theirs.noun)
        sentences.append(f"Among {other.who.several}, whoever starts wins {wins}.")
    seats = [one for one in dossier.of("seats") if one.plan.bots == main.plan.bots][:1]
    if by_rounds and seats and shares.differ:
        sentences.insert(1, " ".join(_over_a_game(seats[0])))
    balances = dossier.of("balance")
    column = "starter_edge" if by_rounds else "first_seat_edge"
    caveats, tried = under_readings(dossier, main, column, _said, plan.fair_share)
    places = zip(_PLACES, shares.wins.value, strict=False)
    return Answer(
        QUESTION,
        _verdict(shares, plan),
        sentences,
        figure=big(shares.wins[0]),
        figure_means=f"{shares.noun}s are won by whoever starts, among {main.who.label}",
        to_do=_to_do(plan, _shares(seats[0]) if seats else None, balances),
        caveats=caveats,
        picture=Picture(f"Wins in 100 {shares.noun}s", list(places), plan.fair_share),
        sources=[one.section for one in (main, *several, *seats, *balances)] + tried,
    )

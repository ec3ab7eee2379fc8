"""What is wrong with the game, if anything, and which house rule mends it?"""

from dataclasses import replace

from skipbo_sim.analysis.common.health import fault_limits, has_rounds
from skipbo_sim.analysis.conditions import FEW_DEALS
from skipbo_sim.report.content import Answer, Picture
from skipbo_sim.report.first_page.evidence import Dossier, Evidence, beside
from skipbo_sim.report.first_page.numbers import (
    PLAY_MORE,
    TOO_FEW,
    are_apart,
    big,
    doubt,
    duration,
    whole,
)
from skipbo_sim.report.first_page.players import rules_in_words
from skipbo_sim.statistics.claims import range_verdict
from skipbo_sim.support.wording import capital, listed

QUESTION = "Is anything wrong with the game, and which house rule mends it?"
# By measure, the gravest first: the fault, and what its figure counts. A deal is a round or a game.
_FAULTS = {
    "unfinished": ("Games can get stuck", "games end with no winner"),
    "unfinished_rounds": ("Rounds can get stuck", "rounds end with no winner"),
    "no_real_turn": (
        "Players are left out",
        "players go through a {deal} with no chance to play a card",
    ),
    "starter_wins": ("The starter wins too often", "{deal}s are won by whoever starts"),
    "dead_turns": ("Players are often stuck", "turns leave the player with no card to play"),
    "half_way_leader_wins": ("It is decided early", "games go to whoever leads half way through"),
}


def _verdicts(health: Evidence) -> dict[str, str]:
    """For each measure that it has: "met" if it is clearly a fault, "missed" if clearly none."""
    limits = fault_limits(health.plan)
    return {
        name: range_verdict(health.measure(name), limits[name], 2, len(limits))
        for name in _FAULTS
        if health.has(name)
    }


def _faults(health: Evidence) -> list[str]:
    return [name for name, verdict in _verdicts(health).items() if verdict == "met"]


def _counts(health: Evidence, name: str) -> str:
    return _FAULTS[name][1].format(deal="round" if has_rounds(health.plan) else "game")


def _stated(health: Evidence, names: list[str]) -> str:
    found = {_counts(health, name): health.measure(name) for name in names}
    clauses = [f"{whole(one.value)} in 100 {what}{doubt(one)}" for what, one in found.items()]
    return ", and ".join(clauses) if len(clauses) == 2 else listed(clauses)


def _figures(health: Evidence, names: list[str]) -> str:
    """For measures that were just stated."""
    figures = [whole(health.measure(name).value) + doubt(health.measure(name)) for name in names]
    return f"{'these figures are' if names[1:] else 'that figure is'} {listed(figures)}"


def _mend(dossier: Dossier, health: Evidence) -> Evidence | None:
    """Of the other rules that were tried and clearly end a fault, those that leave the fewest."""
    mends = [
        one
        for one in dossier.under_other_rules(health)
        if any(_verdicts(one).get(name) == "missed" for name in _faults(health))
    ]
    return min(mends, key=lambda one: len(_faults(one)), default=None)


def _to_do(dossier: Dossier, health: Evidence, mend: Evidence) -> str:
    faults, changes = _faults(health), dossier.changes(mend.plan)
    rules = rules_in_words(mend.plan.game, changes, "and also with")
    shown = [name for name in dict.fromkeys(faults + _faults(mend)) if mend.has(name)]
    result = _figures(mend, shown) if shown == faults else _stated(mend, shown)
    words = f"Play with {rules}. Then, among {mend.who.several}, {result}."
    if _faults(mend):
        words += " So that mends only a part."
    if health.has("median_minutes") and mend.has("median_minutes"):
        old, new = (one.measure("median_minutes") for one in (health, mend))
        if are_apart(old, new) and abs(new.value - old.value) > old.value / 5:
            words += f" A game takes about {duration(new.value)} instead of {duration(old.value)}."
    return f"{words} The answers above are for the game without this change."


def _without_faults(several: list[Evidence]) -> Answer:
    main, sources = several[0], [one.section for one in several]
    sound = [name for name, verdict in _verdicts(main).items() if verdict == "missed"]
    if not main.has("dead_turns") or not {"dead_turns", "starter_wins"} <= {*sound}:
        return Answer(QUESTION, TOO_FEW, to_do=PLAY_MORE, sources=sources)
    is_sure = all({*_verdicts(one).values()} == {"missed"} for one in several)
    shown = list(filter(main.has, ("half_way_leader_wins", "unfinished")))
    return Answer(
        QUESTION,
        "No, nothing that we looked for." if is_sure else "These games show nothing clearly wrong.",
        [
            "We looked for players who are left out, a start that decides too much, leads that"
            f" can't be caught, and games that often get stuck. Among {main.who.several},"
            f" {_stated(main, shown)}."
        ],
        figure=big(main.measure("dead_turns")),
        figure_means=f"{_counts(main, 'dead_turns')}, among {main.who.label}",
        to_do="Play it as it is. It needs no house rule.",
        sources=sources,
    )


def _with_faults(dossier: Dossier, main: Evidence, known: list[Evidence]) -> Answer:
    faults, mend = _faults(main), _mend(dossier, main)
    sentences = [f"Among {main.who.several}, {_stated(main, faults)}."]
    if (other := beside(main, known)) and all(map(other.has, faults)):
        sentences.append(f"Among {other.who.several}, {_figures(other, faults)}.")
    to_do, picture = "", None
    if mend:
        to_do = _to_do(dossier, main, mend)
        if mend.has(faults[0]):
            shares = (one.measure(faults[0]).value for one in (main, mend))
            bars = list(zip(("as it is", "mended"), shares, strict=True))
            picture = Picture(f"{_FAULTS[faults[0]][0]}: how many in 100", bars)
    elif dossier.under_other_rules(main):
        to_do = "None of the house rules that we tried clearly mends it."
    names = [_FAULTS[name][0].lower() for name in faults]
    tried = [one for usual in known for one in dossier.under_other_rules(usual)]
    return Answer(
        QUESTION,
        f"Yes. {capital(listed(names))}.",
        sentences,
        figure=big(main.measure(faults[0])),
        figure_means=f"{_counts(main, faults[0])}, among {main.who.label}",
        to_do=to_do,
        picture=picture,
        sources=[one.section for one in (main, *known, *tried)],
    )


def answer(dossier: Dossier) -> Answer | None:
    """A game with chips has another sixth question, and gets this one only if it has a fault.

    It goes by the first players and those beside them. Other levels' faults get a mention.
    """
    if not (several := dossier.of("health")):
        return None
    played = [
        one for one in several if one.sample("unfinished") >= FEW_DEALS * one.plan.games_per_deal
    ]
    known = [one for one in played if one in (played[0], beside(played[0], played))]
    caveats = [
        f"Among {one.who.several}, {_stated(one, _faults(one))}."
        for one in played
        if one not in known and _faults(one)
    ]
    if faulty := [one for one in known if _faults(one)]:
        return _with_faults(dossier, faulty[0], known)
    if "orange_chips" in dossier.usual.rules:
        return None
    if not known:
        return Answer(QUESTION, TOO_FEW, to_do=PLAY_MORE, sources=[several[0].section])
    return replace(_without_faults(known), caveats=caveats)

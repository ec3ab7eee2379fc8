"""How do we make it even for a child?"""

from dataclasses import replace

from skipbo_sim.analysis.conditions import FEW_DEALS, HOW_UNFINISHED_COUNT
from skipbo_sim.report.content import Answer, Picture
from skipbo_sim.report.first_page.evidence import Dossier, Evidence
from skipbo_sim.report.first_page.numbers import PLAY_MORE, TOO_FEW, big, in_100, is_rough, whole
from skipbo_sim.report.first_page.players import kinds_at, so_many
from skipbo_sim.statistics.claims import range_verdict
from skipbo_sim.support.wording import capital, counted

QUESTION = "How do we make it even for a child?"
_NEAR_ENOUGH = 0.04  # To a fair share. One card can be worth as much.


def _pile(evidence: Evidence) -> str:
    return "stock" if "stock_size" in evidence.plan.rules else "hand"


def _deal(evidence: Evidence) -> str:
    """As in "a stock of 11 cards"."""
    rules, fewer, pile = evidence.plan.rules, evidence.rows["cards_fewer"][-1], _pile(evidence)
    if isinstance(usual := rules[f"{pile}_size"], int):
        return f"a {pile} of {counted(usual - fewer, 'card')}"
    return f"a {pile} with {counted(fewer, 'card')} fewer"


def _usual(evidence: Evidence) -> str:
    usual = evidence.plan.rules[f"{_pile(evidence)}_size"]
    return f"the usual {usual if isinstance(usual, int) else 'deal'}"


def _is_behind(evidence: Evidence) -> bool:
    return bool(evidence.column("win_rate").high[0] < evidence.plan.fair_share)


def _is_helped(evidence: Evidence) -> bool:
    wins = evidence.column("win_rate")
    return _is_behind(evidence) and bool(wins.low[-1] > wins.high[0])


def _fit(evidence: Evidence, row: int) -> str:
    fair = evidence.plan.fair_share
    return range_verdict(evidence.column("win_rate")[row], fair - _NEAR_ENOUGH, fair + _NEAR_ENOUGH)


def _needs_no_help(evidence: Evidence) -> bool:
    return bool(evidence.column("win_rate").low[0] > evidence.plan.fair_share - _NEAR_ENOUGH)


def _against(other: Evidence, main: Evidence) -> list[str]:
    rivals = kinds_at(other.plan)[-1].several
    if _is_helped(other) and _is_helped(main) and _deal(other) == _deal(main):
        return [f"The same holds against {rivals}."] * (_fit(other, -1) != "missed")
    if _is_helped(other):
        wins = in_100(other.column("win_rate")[-1])
        result = f", who then wins {wins}" * (_fit(other, -1) == "missed")
        return [f"Against {rivals}, give the child {_deal(other)}{result}."]
    return [
        f"Against {rivals}, the child already wins about an equal share or more."
    ] * _needs_no_help(other)


def answer(dossier: Dossier) -> Answer | None:
    if not (several := dossier.of("head_start")):
        return None
    sources = [one.section for one in several]
    several = [one for one in several if min(one.rows["finished_in_a_seat"]) >= FEW_DEALS]
    if not several:
        return Answer(QUESTION, TOO_FEW, to_do=PLAY_MORE, sources=sources)
    main = next(filter(_is_helped, several), several[0])
    plan, wins, fewer = main.plan, main.column("win_rate"), main.rows["cards_fewer"][-1]
    child, adult = kinds_at(plan)
    noun = "finished game" if HOW_UNFINISHED_COUNT in " ".join(main.finding.warnings) else "game"
    company = "against" if plan.sides == plan.players else "at a table with"
    sentences = [
        f"With no help, a {child.name} {company} {so_many(plan.players - 1, adult)} wins"
        f" {in_100(wins[0], noun)}, where an equal share is {whole(plan.fair_share)}."
    ]
    others = [words for one in several if one is not main for words in _against(one, main)][:1]
    answer = Answer(
        QUESTION,
        TOO_FEW,
        [*sentences, *others],
        figure=big(wins[0]),
        figure_means="games are won by a child with no help",
        to_do=PLAY_MORE,
        caveats=[
            f"Our {child.name} only imitates a child. A real one may need more help, or less."
        ],
        sources=[main.section, *sources],
    )
    if not _is_helped(main):
        if _needs_no_help(main):
            verdict = "A child who plays like our beginner needs little or no help."
            return replace(answer, verdict=verdict, to_do="Start with the usual deal.")
        if not is_rough(wins[0]):
            return replace(
                answer, verdict="Dealing them fewer cards did not clearly help.", to_do=""
            )
        return answer
    is_missed = _fit(main, -1) == "missed"
    bars = zip(("usual deal", f"{fewer} fewer"), wins.value, strict=True)
    against = f"against {adult.several}, " * (main is not several[0])
    to_do = capital(f"{against}give the child {_deal(main)}, and the others {_usual(main)}.")
    verdict = capital(f"{against}deal the child a smaller {_pile(main)}")
    return replace(
        answer,
        verdict=verdict + ", though no deal makes it quite even" * is_missed + ".",
        sentences=[*sentences, f"With {_deal(main)}, the {child.name} wins {in_100(wins[-1])}."],
        figure=counted(fewer, "card"),
        figure_means=f"fewer for the child, against {adult.several}",
        to_do=" ".join([to_do, *others]),
        picture=Picture("The child's wins in 100 games", list(bars), plan.fair_share),
    )

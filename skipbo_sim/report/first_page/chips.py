"""Where do the chips go, and what does a jackpot pay?"""

from skipbo_sim.analysis.conditions import FEW_DEALS
from skipbo_sim.report.content import Answer, Picture
from skipbo_sim.report.first_page.evidence import Dossier, Evidence, beside
from skipbo_sim.report.first_page.numbers import PLAY_MORE, TOO_FEW, amount, in_100, number
from skipbo_sim.report.first_page.players import rules_in_words
from skipbo_sim.report.first_page.readings import under_readings
from skipbo_sim.report.first_page.winning import gain_words, proven_tips

QUESTION = "Where do the chips go, and what does a jackpot pay?"
_DECIDE_PAYOUTS = ("doors", "jackpot_cards_per_number")
_BARS = {
    "nothing": ["empty_doors"],
    "1 to 5": ["pays_1_to_2", "pays_3_to_5"],
    "6 to 10": ["pays_6_to_10"],
    "over 10": ["pays_11_to_20", "pays_21_or_more"],
}


def _flow(chips: Evidence) -> tuple[str, str]:
    """The verdict and its sentence. The first row is the whole table's."""
    spent, won = chips.column("spent")[0], chips.column("won")[0]
    sentence = (
        f"Between them, {chips.who.several} spend {amount(spent, 'chip')} a game on buying numbers,"
        f" and jackpots pay them {number(won.value)} chips."
    )
    if won.low > spent.high:
        return "Jackpots pay out more than the players spend.", sentence
    if won.low > spent.high / 2:
        return "Most chips that are spent come back as jackpots.", sentence
    if won.high < spent.low / 2:
        return "Most chips that are spent don't come back.", sentence
    return "Chips go into the slots, and jackpots bring some back.", sentence


def _to_do(dossier: Dossier) -> str:
    """Only a tip that was measured under these rules."""
    tips = [tip for one in dossier.of("rules_of_thumb")[:1] for tip in proven_tips(one)]
    for tip in (one for one in tips if one["switch"] == "other_door"):
        return f"{tip['advice']} Extra wins in 100 games: {gain_words(tip)}."
    return ""


def answer(dossier: Dossier) -> Answer | None:
    if not (several := dossier.of("jackpots")):
        return None
    main = several[0]
    flows = [one for one in dossier.of("chips") if one.plan.bots == main.plan.bots][:1]
    sources = [one.section for one in (*several, *flows)]
    if main.sample("doors_per_game") < FEW_DEALS * main.plan.games_per_deal:
        return Answer(QUESTION, TOO_FEW, to_do=PLAY_MORE, sources=sources)
    verdict, *sentences = _flow(flows[0]) if flows else ("",)
    if not main.has("mean_payout"):
        return Answer(QUESTION, "Nobody ever opened a door.", sentences, sources=sources)
    payout, empty = main.measure("mean_payout"), main.measure("empty_doors")
    sentences.append(
        f"A jackpot pays {'' if flows else main.who.several + ' '}{amount(payout, 'chip')} on"
        f" average, and {in_100(empty, 'jackpot')} pay nothing."
    )
    if (other := beside(main, several)) and other.has("mean_payout"):
        theirs = amount(other.measure("mean_payout"), "chip")
        sentences.append(f"Among {other.who.several}, a jackpot pays {theirs}.")
    caveats, tried = under_readings(
        dossier, main, "payout", lambda n: f"{number(n)} chips", subject="The payout"
    )
    guessed = {one.name: one.default for one in dossier.guesses if one.name in _DECIDE_PAYOUTS}
    if guessed and not caveats:
        caveats = [f"The payouts rest on our guess of {rules_in_words(main.plan.game, guessed)}."]
    bars = [(name, sum(main.measure(one).value for one in of)) for name, of in _BARS.items()]
    chips = f"{number(payout.value)} chip{'s' * (number(payout.value) != '1')}"
    return Answer(
        QUESTION,
        verdict or f"About {chips}.",
        sentences,
        figure=chips,
        figure_means=f"is what a jackpot pays on average, among {main.who.label}",
        to_do=_to_do(dossier),
        caveats=["We count an orange chip as 1, and a purple one as 5.", *caveats],
        picture=Picture("100 jackpots, by the chips that they pay", bars),
        sources=sources + tried,
    )

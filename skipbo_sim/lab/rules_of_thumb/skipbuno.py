"""Skip-Buno-10's rules of thumb. A limit on Uno plays makes it another game."""

from skipbo_sim.lab.rules_of_thumb.rule import RuleOfThumb
from skipbo_sim.runs.plan import Plan


def _with_a_limit(plan: Plan) -> bool:
    return bool(plan.rules["uno_plays_per_turn"])


def _as_printed(plan: Plan) -> bool:
    return not _with_a_limit(plan)


RULES = [
    RuleOfThumb(
        "draw_first",
        "Draw before you play",
        "While you hold eight cards or more, start with a draw. One more card is little to get "
        "rid of, and it may join two of your colours.",
        "While you hold eight cards or more, draw before you play.",
        _as_printed,
    ),
    RuleOfThumb(
        "skip_the_phase",
        "Don't lay your phase",
        "You don't need it to go out. It uses up your wilds and the numbers that you hold in "
        "two colours, which are what keeps you going on the Uno pile.",
        "Don't lay your phase: you can win the round without it.",
        lambda plan: _as_printed(plan) and not plan.rules["phase_to_go_out"],
    ),
    RuleOfThumb(
        "uno_first",
        "Stay on the Uno pile",
        "Use a Skip-Bo pile only when no card matches the Uno pile, and a wild only when "
        "nothing else can go. With a wild, name the colour that you hold most of.",
        "Play on the Uno pile while you can, then on the Skip-Bo piles, and a wild card last.",
        _as_printed,
    ),
    RuleOfThumb(
        "chain_colours",
        "Play a whole colour, then change colour by a number",
        "Sort your hand by colour. With red on the Uno pile, play all your red cards, and last "
        "a number that you also hold in another colour: red 8, then blue 8, and on through your"
        " blue cards.",
        "Play all of one colour on the Uno pile, ending on a number that you hold in two colours.",
        _as_printed,
    ),
    RuleOfThumb(
        "look_ahead",
        "Change to a colour that you can leave again",
        "If you can change to several colours, pick one that shares a number with yet another "
        "colour in your hand.",
        "If you can choose, change to a colour that shares a number with another in your hand.",
        _as_printed,
    ),
    RuleOfThumb(
        "take_wilds",
        "Take any wild that lies face up",
        "As your turn begins, you may take a wild from the top of a pile, or one that a phase "
        "can spare. Take it even if you have cards to play: it can always go down again, and "
        "often brings others with it.",
        "As your turn begins, take any wild that lies face up.",
        _with_a_limit,
    ),
    RuleOfThumb(
        "finish_the_phase",
        "One card short of your phase? Go for it",
        "Take the missing card if it lies face up. If it doesn't, draw, even if you have cards "
        "to play.",
        "If your phase lacks one card, take it if it lies face up, or else draw.",
        _with_a_limit,
    ),
    RuleOfThumb(
        "take_a_match",
        "Take a match rather than draw",
        "If nothing in your hand matches the Uno pile, take a face-up card that does from "
        "another pile or a phase. You know that you can play it, which you don't of a drawn "
        "card.",
        "If you have no match for the Uno pile, take one that lies face up.",
        _with_a_limit,
    ),
    RuleOfThumb(
        "lay_with_wilds",
        "Lay your phase at once, wilds and all",
        "It gets rid of many cards, and lets you add the rest of your hand to everybody's "
        "phases. Until you have it, play what fits, and don't save up.",
        "Lay your phase as soon as you can, with wilds if need be.",
        _with_a_limit,
    ),
    RuleOfThumb(
        "swap",
        "Swap your cards for wilds in the phases",
        "Once your phase is down, put a card in the place of a wild that stands for it. You are"
        " rid of the card, and the wild can fill a gap somewhere else.",
        "Once your phase is down, swap your cards for the laid wilds that stand for them.",
        _with_a_limit,
    ),
    RuleOfThumb(
        "bridge",
        "Fill gaps with wilds",
        "Put a wild on a Skip-Bo pile or at the end of a run where one of your cards can follow"
        " it. With no such gap, play it last, anywhere.",
        "Put a wild where one of your cards can follow it.",
        _with_a_limit,
    ),
    RuleOfThumb(
        "high_card_last",
        "Use the Uno pile last, for your highest card",
        "You have one play there, so keep it for a card that fits nowhere else. Action cards "
        "and high numbers are the hardest to place, and cost most if you are caught with them.",
        "Play on the Uno pile last: an action card, or else your highest number.",
        _with_a_limit,
    ),
]

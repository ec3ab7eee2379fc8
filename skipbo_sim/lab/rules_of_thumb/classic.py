"""Classic Skip-Bo's rules of thumb."""

from skipbo_sim.lab.rules_of_thumb.rule import RuleOfThumb

RULES = [
    RuleOfThumb(
        "find_a_way",
        "Always look for a way to your stock card",
        "Before you play anything, count up from each pile to your stock card. If your hand, "
        "discards and wilds fill every step, go. Take the way with the fewest wilds, then the "
        "shortest.",
        "Before any other play, look for a way to build a shared pile up to your top stock card.",
    ),
    RuleOfThumb(
        "dig",
        "Count the cards under your discards",
        "Playing the top card of a discard pile frees the one below it. Count on that card too,"
        " when you look for a way to your stock card.",
        "Count on the cards under the tops of your discard piles, too.",
    ),
    RuleOfThumb(
        "hand_first",
        "Play from your hand before your discards",
        "If a number is in both places, use the one in your hand. You draw a new card for it, "
        "and the other is still there.",
        "If a number is in your hand and on top of one of your discard piles, use the one in hand.",
    ),
    RuleOfThumb(
        "go_for_five",
        "Play out your hand to get a new one",
        "If you can't reach your stock card but your whole hand can go, play it all, with "
        "discards in the gaps. Spend one wild on that, but not two.",
        "If your stock card can't go, play out your whole hand, with one wild at most.",
    ),
    RuleOfThumb(
        "block",
        "Build past the next player's stock card",
        "If they need a 7 and you can build a pile up to 7 with number cards, do. Spend a wild "
        "on it if they are close: with the tops of their discard piles, they lack one card at "
        "most.",
        "Build a pile past the next player's stock card. If they are close, spend a wild.",
    ),
    RuleOfThumb(
        "clear_the_hand",
        "Play the spare hand cards that fit",
        "Each card that you play from your hand is one more that you draw. Play a spare card "
        "from a discard pile only if a hand card can follow it.",
        "Also play hand cards that don't lead to your stock card, so that you draw more.",
    ),
    RuleOfThumb(
        "no_gifts",
        "Don't build the next player's way for them",
        "With two or three players or teams, hold back a spare card if the next player would "
        "then lack one card at most to reach their stock card. Count the tops of their discard "
        "piles.",
        "With 2 or 3 players or teams, don't leave the next player one card short of their stock "
        "card.",
        lambda plan: plan.sides <= 3,
    ),
    RuleOfThumb(
        "keep_wilds",
        "Keep your wilds",
        "Spend one only to reach your stock card, to block the next player or to play out your "
        "hand. Never discard one.",
        "Keep your wilds until they reach your stock card, block somebody or empty your hand.",
    ),
    RuleOfThumb(
        "tidy_piles",
        "Keep your discard piles in order",
        "Discard on the same number if you can, or else on an empty pile, or else on the "
        "nearest higher number, so that a pile comes off in rising order. Part first with "
        "numbers that you hold twice, and with high ones.",
        "Discard on the same number, or else on an empty pile, or else on the nearest higher one.",
    ),
    RuleOfThumb(
        "guard_the_way",
        "Guard the cards that lead to your stock",
        "You will need the numbers between the nearest pile and your stock card. Don't cover "
        "them, and discard something else if you can.",
        "Don't cover or discard the numbers that lead to your stock card.",
    ),
]

"""Jackpot's rules of thumb."""

from skipbo_sim.lab.rules_of_thumb.rule import RuleOfThumb

RULES = [
    RuleOfThumb(
        "find_a_way",
        "Always look for a way to your stock card",
        "Before you play anything, count up from each pile to your stock card. If your hand and"
        " your chips can fill every step, go that way, however long it is. Then look again.",
        "Before any other play, look for a way to build a shared pile up to your top stock card.",
    ),
    RuleOfThumb(
        "buy",
        "Spend your chips to get your stock card out",
        "Chips are worth nothing at the end. If buying gets your stock card out, buy, whatever "
        "the price. If you could use either chips or a wild, buy numbers up to 8, and use the "
        "wild for higher ones.",
        "Buy the numbers that you lack to reach your stock card, however many chips they cost.",
    ),
    RuleOfThumb(
        "count_jackpots",
        "Of two ways, prefer one that wins a jackpot",
        "If several piles lead to your stock card, take the cheapest. Where you would play a "
        "Jackpot card, count half of the chips in that pile's slot as coming back to you.",
        "If several piles lead to your stock card, favour one where you would win a jackpot.",
    ),
    RuleOfThumb(
        "other_door",
        "Open the door that wasn't opened last",
        "Opening a door empties it, so the other one is the better bet. Watch everybody's "
        "jackpots, and remember one door for each pile.",
        "At a jackpot, pick the door of that slot that wasn't opened last time.",
        lambda plan: plan.rules["doors"] == 2,
    ),
    RuleOfThumb(
        "other_door",
        "Open a slot's doors in turn",
        "Opening a door empties it. Watch everybody's jackpots, and open the door after the one"
        " that was opened last.",
        "At a jackpot, go round that slot's doors in order: pick the next after the last opened.",
        lambda plan: plan.rules["doors"] not in (1, 2),
    ),
    RuleOfThumb(
        "go_for_five",
        "Play out your hand to get a new one",
        "If you can't reach your stock card but every card in your hand can go, play them all. "
        "Spend one wild on that, but not two.",
        "If your stock card can't go, play out your whole hand, with one wild at most.",
    ),
    RuleOfThumb(
        "block",
        "Build past the next player's stock card",
        "If they need a 7 and you can build a pile up to 7 with number cards, do. If that pile "
        "is within two cards of theirs, spend a wild or up to ten chips on it. A wild from your"
        " stock can block too.",
        "Build a pile past the next player's stock card. If it is close, spend a wild or 10 chips.",
    ),
    RuleOfThumb(
        "clear_the_hand",
        "Play the spare numbers that fit",
        "Each card that you play is one more that you draw, and one more chance of the card "
        "that you lack. Don't pay chips for that, though. If you hold a number as a Jackpot "
        "card too, play that one.",
        "Also play number cards that don't lead to your stock card, so that you draw more.",
    ),
    RuleOfThumb(
        "no_gifts",
        "Don't build the next player's way for them",
        "With two or three players, hold back a spare card if it would leave a pile within two "
        "cards of the next player's stock card, and closer than any pile is now.",
        "With 2 or 3 players, don't bring a pile within two cards of the next player's stock card.",
        lambda plan: plan.players <= 3,
    ),
    RuleOfThumb(
        "keep_wilds",
        "Keep your wilds",
        "Spend one only to reach your stock card, to block the next player or to play out your "
        "hand. Never discard one.",
        "Keep your wilds until they reach your stock card, block somebody or empty your hand.",
    ),
    RuleOfThumb(
        "discard_far",
        "Discard the card that you will need last",
        "Discard a number that you hold twice. Otherwise keep the numbers just below your stock"
        " card. If that is a 5, part with a 5 first, then a 6, a 7 and so on, round past 12 to "
        "the 4. In a close choice, keep a Jackpot card.",
        "Discard a number that you hold twice, and keep those just below your stock card.",
    ),
]

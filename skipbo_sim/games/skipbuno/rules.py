"""Skip-Buno-10's rule options, and its rules in words."""

from typing import Any

from skipbo_sim.engine.settings import SettingsRecord, choice, option, options_of, per_seat
from skipbo_sim.games.shared.stocks import lower_to
from skipbo_sim.games.skipbuno.cards import DECK, TOP_NUMBER, WILD, face_of
from skipbo_sim.support.errors import InputError
from skipbo_sim.support.options import Settings, by_seat

MIN_SEATS, MAX_SEATS = 4, 10
PILES = 3
MAX_ROUNDS = 10
PENALTY_CARDS = 4
MAX_SPLITS = 20
MAX_GROUPS = 2 * MAX_SEATS + MAX_SPLITS

STARTERS = ("rotate", "random", "winner")
ROTATE, BY_LOT, LAST_WINNER = range(len(STARTERS))

# Dealing more could leave no number card to turn up.
_MOST_DEALT = sum(card != WILD and face_of(card) <= TOP_NUMBER for card in DECK) - 1


class Rules(SettingsRecord, max_seats=MAX_SEATS):
    hand_size = per_seat(
        15, "Cards dealt to each player", 1, 75, basis="printed", viewed_as_own=True
    )
    rounds = option(10, "Rounds in a game; round n is played on phase n", 1, MAX_ROUNDS)
    starter = choice("rotate", "Who starts each round", STARTERS)
    uno_plays_per_turn = option(
        0, "Most Uno plays in a turn; 0 is no limit", 0, 100, basis="printed"
    )
    phase_to_go_out = option(False, "Only a player whose phase is down can go out")
    stack_draw_two = option(False, "A Draw 2 may be answered with another, which passes both on")
    forget_uno = per_seat(0.0, "Chance of not saying Uno with one card left", 0, 1)
    hesitate = per_seat(0.0, "Chance of a pause that ends the turn, before a move", 0, 1)
    suggest = per_seat(0.0, "Chance of suggesting a play in another's turn", 0, 1)
    max_turns = option(1000, "Turns after which a round is stopped and scored", 1, 100_000)


OPTIONS = options_of(Rules)

PRINTED_RULES = (
    "Four or more players shuffle a Skip-Bo, an Uno and a Phase 10 deck together, and get 15 cards"
    " each. One card is turned up to start the Uno pile.",
    "A player may draw one card, only as the turn begins, and then plays as many cards as they"
    " like. With nothing to play, drawing is compulsory, and the new card can go straight down.",
    "The card may come from the draw pile, the Uno pile or a Skip-Bo pile. Once the player's phase"
    " is down, it may also come from any laid phase, if no orphans are left. A long run may be"
    " split to get it.",
    "The Uno pile takes any card that matches its top card, or a wild. Purple counts as blue and"
    " pink as red. A Wild Draw 4 is only a wild.",
    "Skip, Reverse and Draw 2 are played only on the Uno pile. Whoever must draw 2 loses the turn.",
    "Wilds and the numbers of all three decks build three Skip-Bo piles upward from 0 or 1. At 12"
    " a pile is dead.",
    "The round's number says which phase everybody needs. It goes down whole or not at all, and"
    " its player may then add to other players' phases.",
    "A wild in a phase may be replaced by the card that it stands for, and must then be played at"
    " once.",
    "A player who ends a turn with one card and doesn't say Uno draws four. So does one who"
    " suggests a play. A pause of over five seconds ends the turn. The dealer is the referee.",
)

RULINGS = (
    "At most ten play. Cards are turned up until a number card starts the Uno pile, and the others"
    " go back.",
    "Seat 1 starts round 1 and the start moves on one seat each round. Every round begins"
    " clockwise. With starter=random, round 1 is drawn by lot too; with starter=winner, the start"
    " moves on one seat after a round that nobody won.",
    "Every turn needs a draw or a play. Only somebody who can do neither may pass.",
    "Nobody takes the Uno pile's last card. When a take exposes an older card, a wild shows the"
    " colour once named for it, and an action card does nothing.",
    "A taken card can't go back in that turn to its pile, its group or either half of a split run."
    " A twin that the player already held can. A taken wild is free again.",
    "When the draw pile runs out, all but the top of the Uno pile is shuffled to replace it. Dead"
    " piles never return, so a player may get fewer cards than are due.",
    "Action cards wait for the end of the turn. Reverses come first. Then any Skip or Draw 2"
    " costs the next player one turn, and every Draw 2 hands them two cards. They lapse if the"
    " round ends.",
    "With stack_draw_two, a player who is due to draw and holds a Draw 2 that matches the Uno pile"
    " gets a turn. They draw all that is due, which ends it, or play that card first and go on as"
    " usual; the whole sum then passes to the next player. A Skip allows no answer.",
    "A wild starts a Skip-Bo pile as 1. The place of a dead pile can be started again.",
    "A phase is laid once, at exactly its size, with a number card in each group. Its player may"
    " add to their own groups too, and in the same turn.",
    "Runs lie within 0-12, groups hold no action cards, and two sets may share a number. A wild"
    " keeps its value, except in a colour group, where any number of that colour matches it.",
    "Colour groups are drawn from like sets, and drawing may leave a group with only wilds. The"
    " halves of a split run each keep its least size and never merge. The table has room for"
    f" {MAX_SPLITS} splits in a round.",
    "Only a player whose phase is down may swap a wild. The freed wild is the next card played,"
    " which is always possible, since any Skip-Bo place takes it.",
    "The referee misses nothing. Each other player has one occasion to suggest, as a turn begins."
    " Nobody pauses between a swap and its wild, or in the middle of laying a phase.",
    "A round ends when a player has no cards, phase or no phase. With phase_to_go_out, nobody"
    " plays their hand below the size of a phase that they have yet to lay.",
    "The others score 5 for each 0-9 that they hold, 10 for a 10-12, 15 for an action card and 25"
    " for a wild. The lowest total wins; a tie goes to whoever went out most often, then by lot.",
    "A round that reaches the turn limit, lost turns not counted, ends with everybody scoring. It"
    " is counted, never dropped.",
)

OTHER_READINGS: dict[str, Settings] = {
    "the starter drawn by lot": {"starter": "random"},
    "the last winner starts": {"starter": "winner"},
    "a phase before going out": {"phase_to_go_out": True},
}


def check_rules(rules: dict[str, Any], players: int) -> None:
    dealt = sum(by_seat(rules["hand_size"], players))
    if dealt > _MOST_DEALT:
        raise InputError(
            f"Dealing {dealt} cards to {players} players may leave no number card to start the Uno"
            f" pile. {lower_to('hand_size', rules, _MOST_DEALT, players)}."
        )

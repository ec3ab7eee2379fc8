"""What things are worth to a bot that plans, counted in chips."""

from skipbo_sim.engine.settings import SettingsRecord, option


class Weights(SettingsRecord):
    wild_cost = option(8.0, "What using a wild costs", 0, 30)
    card_worth = option(2.0, "What playing a hand card gains, by making room for another", 0, 10)
    caution = option(15.0, "What letting the next player reach their stock card costs", 0, 60)
    keep_near = option(1.5, "What a card just below its own stock card is worth keeping", 0, 20)
    keep_way = option(0.0, "The same, for any card between it and the nearest pile", 0, 20)
    keep_jackpot = option(0.5, "The same, for a Jackpot card", 0, 20)
    keep_block = option(0.0, "The same, for the number of the next player's stock card", 0, 20)
    payout_worth = option(0.0, "What each chip expected from a door counts for", 0, 3)
    refill_worth = option(0.0, "What playing out the hand for a new one gains", 0, 60)
    side_spending = option(False, "Spend wilds and chips on plays that miss the stock card")
    aim_doors = option(False, "Open the door likely to hold the most, rather than any")

"""The choices before a game of Skip-Bo Jackpot in the browser."""

from skipbo_sim.scenes.menu import Menu

MENU = Menu(
    length=("stock_size", "Cards in each stock"),
    handicap=("stock_size", "Cards in your stock"),
    deck=[
        ("copies_per_number", "Cards of each number"),
        ("jackpot_cards_per_number", "Jackpot cards among the cards of each number"),
        ("wilds", "Wild cards"),
    ],
)

"""The columns of a run's frames that all games with stocks have."""

from collections.abc import Callable

from skipbo_sim.engine.schema import AnyView, Listing, Schema, give


def declare_stock_columns(schema: Schema, number_of: Callable[[int], int]) -> None:
    """`number_of` is compiled, and gives a card's value in `view.hand`."""

    @schema.column()
    def stock_top(view: AnyView) -> int:
        """The number of the seat's stock card; 13 for a wild."""
        return number_of(view.table.seats[view.seat].stock_top)

    @schema.column()
    def stock_left(view: AnyView) -> int:
        """How many cards are left in the seat's stock."""
        return view.table.seats[view.seat].stock_size

    @schema.column()
    def stock_tops(view: AnyView, out: Listing) -> None:
        """Every seat's stock card, seat 1 first."""
        for player in view.table.seats[: view.table.players]:
            give(out, number_of(player.stock_top))

    @schema.column()
    def stocks_left(view: AnyView, out: Listing) -> None:
        """The cards left in every seat's stock, seat 1 first."""
        for player in view.table.seats[: view.table.players]:
            give(out, player.stock_size)

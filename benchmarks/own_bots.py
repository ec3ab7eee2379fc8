"""Two bots as a user would write them for Jackpot."""


def thrifty(view, until=10):
    """Composed of the view's tactics: `greedy`, but never a purple chip early."""
    move = view.greedy_move()
    if move.purple and view.turn < until:
        return view.play_number() or view.play_wild() or view.discard_highest()
    return move


def scorer(view):
    """From scratch: it scores every legal move."""
    best, most = None, -1.0
    for move in view.legal_moves():
        if move.is_discard:
            worth = move.number % view.WILD / 100
        else:
            worth = 2 + 30 * move.from_stock - move.is_wild - 2 * view.cost(move)
        if worth > most:
            best, most = move, worth
    return best

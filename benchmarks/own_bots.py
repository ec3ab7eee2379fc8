"""Bots as users would write them, for Jackpot unless they say otherwise."""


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


def stacker(view):
    """For classic Skip-Bo: `greedy`, with tidier discard piles."""
    move = view.greedy_move()
    if move.is_discard:
        for pile in range(1, 5):
            if view.discard_top(pile) in (0, move.number, move.number + 1):
                return view.discard(move.number, pile)
    return move


def early_drawer(view):
    """For Skip-Buno-10: `greedy`, but it saves its wilds while its hand is full."""
    move = view.greedy_move()
    if move.is_wild and not view.phase_down() and view.hand_size() > 10:
        return view.draw() or view.end_turn() or move
    return move


def asker(view):
    """It plays `expert`'s games, so the two differ only by what asking costs."""
    return view.ask("expert")


def uncompiled(view):
    """Numba takes no generator expression, so this runs as plain Python."""
    return next(move for move in [view.greedy_move()])


def uncompiled_scorer(view):
    """`scorer` as plain Python, which reads much of the view and of the moves."""
    return next(move for move in [scorer(view)])

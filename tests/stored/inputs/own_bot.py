def thrifty(view, until=10):
    move = view.greedy_move()
    if move.purple and view.turn < until:
        return view.play_number() or view.play_wild() or view.discard_highest()
    return move

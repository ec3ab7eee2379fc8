def wary(view):
    if view.stock_size(view.next_seat) <= 2:
        return view.ask("expert(caution=60)")
    return view.ask("planner")


def dreamer(view):
    world = view.imagine()
    hand = world.view(view.next_seat).hand
    return view.ask("greedy" if view.WILD in hand else "planner")


def careful(view):
    return max(view.legal_moves(), key=lambda move: view.win_chance(move))


def seeker(view):
    return view.ask("search(playouts=4)")

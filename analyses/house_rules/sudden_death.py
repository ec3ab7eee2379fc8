"""Skip-Buno-10: nobody goes out on a wild, and the game ends once a score has reached 400."""

LIMIT = 400


def allows(view, move):
    # A freed wild must be played, and the cards of a phase must be laid.
    return not (move.is_play and move.is_wild and view.hand_size() == 1 and not view.owes_wild)


def on_round_ended(view, event, referee):
    scores = [view.score(seat) for seat in range(1, view.players + 1)]
    if max(scores) >= LIMIT and scores.count(min(scores)) == 1:
        referee.end_game(scores.index(min(scores)) + 1)

"""The release played `run` with this bot, and broke the ties of its sort otherwise than Python."""


def rank(move):
    return -move.is_play - move.from_stock


def ranked(view):
    return sorted(view.legal_moves(), key=rank)[0]

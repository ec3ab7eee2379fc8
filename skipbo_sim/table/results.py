"""How a game ended, in a line for the list of games."""

from skipbo_sim.coach.saved import SavedGame
from skipbo_sim.support.wording import counted, listed
from skipbo_sim.table.frames import Data, frame_of


def result_of(saved: SavedGame) -> Data:
    """Who won, and with how many points if the game has any."""
    frame = frame_of(saved.states()[-1], saved.names, saved.seat, seen_from=None)
    winners, has_won = frame["winners"], saved.seat in frame["winners"]
    if not winners:
        return {"has_won": False, "words": frame["outcome"] or "Ended early, with no winner."}
    if has_won:
        who = "You and your partner" if winners[1:] else "You"
    else:
        seats = [f"{seat} ({frame['players'][seat - 1]['subtitle']})" for seat in winners]
        who = f"{'You lost. ' * bool(saved.seat)}Seat{'s' * (len(seats) > 1)} {listed(seats)}"
    if not frame["sheet"]:
        return {"has_won": has_won, "words": f"{who} won."}
    totals = {row["seat"]: row["total"] for row in frame["sheet"]["standings"]}
    words = f"{who} won with {counted(totals[winners[0]], 'point')}"
    if saved.seat and not has_won:
        words += f", to your {totals[saved.seat]:,}"
    return {"has_won": has_won, "words": f"{words}."}

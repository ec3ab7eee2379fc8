"""Games with the most players, on a small phone and on a laptop. Every position is measured."""

import pytest
from playwright.sync_api import expect

from tests.web.clicks import COMPILING, DESKTOP, FAIR, PHONE, place_of
from tests.web.measures import axe_faults, layout_faults

pytestmark = pytest.mark.browser
at_both_sizes = pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])

# The game, its most opponents, its rules, and those that make it short.
TABLES = {
    "jackpot": ("jackpot", 3, {}, {"stock_size": "3"}),
    "classic": ("classic", 5, {}, {"stock_size": "2"}),
    "partners": ("classic", 5, {"partners": "true"}, {"stock_size": "1"}),
    "match": ("classic", 5, {"target_score": "500"}, {"stock_size": "1", "target_score": "51"}),
    "skipbuno": ("skipbuno", 9, FAIR, {"rounds": "2", "hand_size": "7"}),
}


def ask_for_hint(page, person):
    person.press_button("Hint")
    expect(page.locator(".message")).to_contain_text("Best: ", timeout=COMPILING)
    expect(page.locator(".message")).to_contain_text(page.locator(".reason").first.text_content())


def be_refused(page, person):
    person.press(page.locator(".near .row .pickable").first)
    person.press(person.spot("draw"))
    expect(page.locator(".message.problem")).not_to_be_empty()


@at_both_sizes
@pytest.mark.parametrize("table", TABLES)
def test_a_whole_game_stays_in_view(serve, visit, table, device):
    name, opponents, rules, short = TABLES[table]
    client = serve(seed=1)
    game = client.start(name, ["greedy"] * opponents, rules=rules | short)
    page, person = visit(client, place_of(game), device)
    frame, made = person.await_turn(), []
    while not frame["has_ended"]:
        assert layout_faults(page) == []
        made.append(person.best_move(frame))
        person.make(made[-1], frame)
        frame = person.await_turn()
    expect(page.get_by_role("dialog", name=frame["outcome"])).to_be_visible()
    assert layout_faults(page) == []
    page.keyboard.press("Escape")
    assert layout_faults(page) == []
    played = iter(person.ask("/file")["moves"])
    assert made
    assert all(move["move"] in played for move in made)
    if table in ("match", "skipbuno"):
        assert len(frame["sheet"]["rounds"]) > 1


@at_both_sizes
@pytest.mark.parametrize("table", TABLES)
def test_a_crowded_table_has_room_for_a_hint_and_a_refusal(serve, visit, table, device):
    name, opponents, rules, _ = TABLES[table]
    client = serve(seed=1)
    game = client.start(name, ["planner"] * opponents, rules=rules)
    page, person = visit(client, place_of(game), device)
    for moves in (0, 14):  # With the first turn's help, and then with full piles and groups.
        client.play_on(game, moves)
        page.reload()
        person.await_turn()
        ask_for_hint(page, person)
        assert layout_faults(page) == []
        be_refused(page, person)
        assert layout_faults(page) == []
    if table != "classic":  # Partners and a match show all that it does.
        assert axe_faults(page) == []


def test_a_large_hand_stays_in_view_with_the_first_turns_help_and_laid_groups(serve, visit):
    client = serve(seed=1)
    game = client.start("skipbuno", ["planner"] * 3, seat=4, rules=FAIR | {"hand_size": "24"})
    page, person = visit(client, place_of(game), PHONE)
    person.await_turn()
    expect(page.locator(".cramped:has(.welcome):has(.groups)")).to_be_visible()
    ask_for_hint(page, person)
    assert layout_faults(page) + axe_faults(page) == []
    person.press_button("Lay phase")
    expect(page.locator(".choice").nth(4)).to_be_visible()
    question, hand = (page.locator(one).bounding_box() for one in ("dialog", ".near .cards"))
    assert question["y"] + question["height"] < hand["y"]
    assert layout_faults(page) == []


def test_no_badge_covers_the_points_of_opponents_who_won_a_match(serve, visit):
    client = serve(seed=2)
    rules = {"partners": "true", "stock_size": "1", "target_score": "101"}
    game = client.start("classic", ["greedy"] * 5, rules=rules)
    assert client.play_on(game, 10_000)["winners"] == [2, 5]
    page, _ = visit(client, place_of(game), PHONE)
    winner = page.locator("[data-seat='2']")
    expect(winner).to_contain_text("120 points")
    points = winner.locator(".fact").first.bounding_box()
    for part in winner.locator("header > :visible").all():
        assert part.bounding_box()["x"] + part.bounding_box()["width"] < points["x"]


def test_the_measures_notice_what_is_wrong(serve, visit):
    client = serve(seed=1)
    page, person = visit(client, place_of(client.start()), PHONE)
    person.await_turn()
    page.locator(".piles .note").first.evaluate("(note) => note.style.translate = '45px'")
    page.locator(".bar").evaluate("(bar) => bar.style.translate = '0 30px'")
    page.locator(".near .card").first.evaluate("(card) => card.role = 'checkbox'")
    faults = " ".join(layout_faults(page))
    assert 'left" overlaps "needs' in faults
    assert "Out of view: Take back" in faults
    assert axe_faults(page)[0].startswith("aria-")

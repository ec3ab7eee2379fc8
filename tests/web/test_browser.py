"""The table's controls, in a real browser."""

import json

import pytest
from playwright.sync_api import expect

from tests.web.clicks import COMPILING, FAIR, PHONE, game_with, place_of
from tests.web.measures import axe_faults, layout_faults

pytestmark = pytest.mark.browser


def test_a_move_by_keyboard_is_kept_by_a_reload_and_can_be_taken_back(serve, visit):
    client = serve(seed=1)
    game = client.start("classic")
    page, person = visit(client, place_of(game), pace="Move by move")
    person.await_turn()
    for key in ("ArrowLeft", "Enter", "Escape", "Enter", "ArrowLeft", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".log li")).to_contain_text("on discard pile 4")
    page.reload()
    person.press_button("Next move")
    expect(page.locator(".log li")).to_have_count(2)
    page.keyboard.press("u")
    expect(page.locator(".log")).to_contain_text("No move yet")


def test_a_dragged_card_says_why_it_cannot_go_or_else_is_bought_for(serve, visit):
    client = serve(seed=1)
    game, move = game_with(client, "buy with 1 purple and play 6 from hand")
    page, person = visit(client, place_of(game))
    frame = person.await_turn()
    taking = {one["target"] for one in frame["moves"] if one["card"] == move["card"]}
    wrong = min({"pile1", "pile2", "pile3", "pile4"} - taking)
    person.card("hand", move["card"]).drag_to(person.spot(wrong))
    attempt = {"source": "hand", "card": move["card"]["code"], "target": wrong}
    expect(page.locator(".message")).to_have_text(client.ask(f"{game}/why-not", attempt)["reason"])
    person.card("hand", move["card"]).drag_to(person.spot(move["target"]))
    page.get_by_role("dialog", name="Buy the 5 for 5 chips").get_by_text("1 purple").click()
    expect(page.locator(".log li")).to_contain_text("You bought the 5 for 5 chips")


def test_a_phase_is_named_and_then_laid_card_by_card(serve, visit):
    client = serve(seed=1)
    game, move = game_with(client, "lay a set", "skipbuno", ["greedy"] * 3)
    page, person = visit(client, place_of(game))
    person.make(move, person.await_turn())
    page.locator(".near .playable").first.dblclick()
    expect(page.locator(".message")).to_contain_text("5 cards to go")
    person.press_button("Lay the rest for me")
    expect(page.locator(".middle .row .card")).to_have_count(6)
    assert len(client.ask(f"{game}/file")["moves"]) == 7


def test_a_second_tab_catches_up_and_plays_nothing_twice(serve, visit):
    client = serve(seed=1)
    game, move = game_with(client, "discard")
    (_, first), (page, second) = (visit(client, place_of(game), pace="Move by move") for _ in "12")
    frame = second.await_turn()
    first.make(move, first.await_turn())
    second.make(move, frame)
    expect(page.locator(".message")).to_contain_text("moved on")
    assert client.ask(f"{game}/file")["moves"] == [move["move"]]


def test_a_saved_game_opens_again_and_its_names_stay_text(serve, visit, tmp_path):
    client, name, file = serve(), "<img src=x id=planted>", tmp_path / "game.json"
    page, person = visit(client, place_of(client.start()))
    person.press_button("Menu")
    with page.expect_download() as download:
        page.get_by_role("link", name="Save as a file").click()
    saved = json.loads(download.value.path().read_bytes())
    page.goto(f"{client.address}#/")
    for text, shown in (("{", "no saved game"), (json.dumps(saved | {"names": ["", name]}), name)):
        file.write_text(text)
        page.locator("input[type=file]").set_input_files(file)
        expect(page.locator("main")).to_contain_text(shown, timeout=COMPILING)
    assert page.locator("#planted").count() == 0


def test_the_page_says_when_the_program_is_compiling(serve, visit):
    page, person = visit(serve())
    page.route("**/api/status", lambda route: route.fulfill(json={"is_compiling": True}))
    held = []
    page.get_by_role("button", name="Deal the cards").wait_for()
    page.route("**/api/games", lambda route: held.append(route), times=1)
    person.press_button("Deal the cards")
    expect(page.locator("#waiting")).to_contain_text("Compiling")
    held[0].continue_()
    person.await_turn()
    expect(page.locator("#waiting")).to_be_hidden()


def moves_made(client, game):
    return client.ask(f"{game}/file")["moves"]


def test_each_quick_click_on_next_move_or_take_back_counts(serve, visit):
    client = serve(seed=1)
    game = client.start("jackpot", ["greedy"] * 3)
    client.play_on(game, 8)
    client.act(game, "move", discard_in(client.ask(game))["move"])
    page, _ = visit(client, place_of(game), pace="Move by move")
    made = len(moves_made(client, game))
    page.get_by_role("button", name="Next move").click(click_count=3)
    expect(page.locator(".log li")).to_have_count(made + 3)

    twin = "games/" + client.ask("uploads", client.ask(f"{game}/file"))["key"]
    for _ in range(3):
        token = client.act(twin, "take_back")["token"]
    page.get_by_role("button", name="Take back").click(click_count=3)
    expect(page.locator(".table")).to_have_attribute("data-token", token)


def discard_in(frame):
    return next(move for move in frame["moves"] if move["target"] in frame["ending_targets"])


def test_the_bots_turns_can_be_skipped_and_are_then_listed(serve, visit):
    client = serve(seed=1)
    game = client.start("jackpot", ["greedy"] * 3)
    page, person = visit(client, place_of(game), PHONE, pace="Slow")
    frame = person.await_turn()
    person.make(discard_in(frame), frame)
    person.press_button("Skip to my turn")
    expect(person.table).to_have_attribute("data-state", "yours", timeout=4000)  # Of 5,400 or more.
    person.press(page.get_by_role("button", name="Since your last turn"))
    told = page.get_by_role("dialog").get_by_role("listitem")
    expect(told).to_contain_text(["Seat 2", "Seat 3", "Seat 4"])


def test_the_end_of_a_round_stays_until_it_is_read_and_is_not_undone_unasked(serve, visit):
    client = serve(seed=1)
    game = client.start("skipbuno", ["greedy"] * 9, rules=FAIR)
    frame = client.ask(game)
    while not frame["round_ended"]:
        action = ("move", frame["moves"][0]["move"]) if "moves" in frame else ("bots",)
        frame = client.act(game, *action)
    [ended], made = frame["sheet"]["rounds"], moves_made(client, game)
    page, person = visit(client, place_of(game), PHONE, pace="Move by move")
    news = page.get_by_role("dialog", name="Round 1 is over")
    expect(news).to_be_visible()
    page.reload()
    for words in (ended["why"], ended["mine"], frame["sheet"]["note"]):
        expect(news).to_contain_text(words)
    expect(news.locator(".costs b")).to_have_text([str(one["points"]) for one in ended["cards"]])
    expect(news.locator("td.total")).to_have_text([str(total) for total in sorted(ended["totals"])])
    assert layout_faults(page) + axe_faults(page) == []
    person.press_button("Go on")
    page.reload()
    person.press_button("Scores")
    expect(page.get_by_role("dialog", name="Score sheet")).to_contain_text(ended["title"])
    assert layout_faults(page) + axe_faults(page) == []
    page.keyboard.press("Escape")

    page.keyboard.press("u")
    person.press_button("Cancel")
    assert moves_made(client, game) == made
    page.keyboard.press("u")
    page.get_by_role("button", name="Undo it").click()
    expect(page.locator(".heading")).to_contain_text("Round 1 of")


@pytest.mark.parametrize("how", ["by the arrow keys", "on the table"])
def test_a_door_is_chosen_and_what_it_paid_is_said(serve, visit, how):
    client = serve(seed=1)
    game, move = game_with(client, "door 2")
    page, person = visit(client, place_of(game), PHONE)
    frame = person.await_turn()
    person.make(move | {"choices": move["choices"][:-1]}, frame, is_whole=False)
    expect(page.get_by_role("dialog", name="door")).to_be_visible()
    assert layout_faults(page) == []
    if how == "on the table":
        door = person.spot(move["target"]).locator(".door").last.bounding_box()
        page.touchscreen.tap(door["x"] + door["width"] / 2, door["y"] + door["height"] / 2)
    else:
        assert axe_faults(page) == []
        page.keyboard.press("ArrowRight")
        page.keyboard.press("Enter")
    expect(page.locator(".message")).to_contain_text("Door 2")
    assert moves_made(client, game) == [move["move"]]


def test_a_card_is_played_from_the_partners_stock(serve, visit):
    client = serve(seed=1)
    game, move = game_with(client, "partner", "classic", ["greedy"] * 5, rules={"partners": "true"})
    page, person = visit(client, place_of(game), PHONE)
    person.make(move, person.await_turn())
    assert moves_made(client, game) == [move["move"]]
    expect(page.locator(".partner .card.back").first).to_be_visible()


def test_the_first_turn_is_explained_until_that_is_understood(serve, visit):
    client = serve(seed=1)
    page, person = visit(client, place_of(client.start()), PHONE)
    welcome = page.get_by_role("region", name="Your first turn")
    expect(welcome.get_by_role("listitem")).to_have_text(person.await_turn()["welcome"])
    person.press_button("Got it")
    page.goto(f"{client.address}#/{place_of(client.start())}")
    page.reload()
    person.await_turn()
    expect(welcome).to_have_count(0)


def test_the_rules_open_at_their_top_and_can_always_be_closed(serve, visit):
    client = serve(seed=1)
    page, person = visit(client, place_of(client.start("skipbuno", ["greedy"] * 3)), PHONE)
    person.press_button("Rules")
    expect(page.locator("dialog .lead")).to_be_in_viewport(ratio=1)
    page.keyboard.press("End")
    expect(page.locator("dialog .lead")).not_to_be_in_viewport()
    assert layout_faults(page) + axe_faults(page) == []
    person.press_button("Close")
    person.press_button("Menu")
    assert layout_faults(page) + axe_faults(page) == []


def test_a_whole_game_is_played_by_keyboard_alone(serve, visit):
    page, person = visit(serve(seed=1, bots="greedy", rules={"stock_size": 3}))

    def reach(thing, key):
        for _ in range(40):
            if thing.evaluate_all("(all) => all.includes(document.activeElement)"):
                return page.keyboard.press("Enter")
            page.keyboard.press(key)
        raise AssertionError(f"{key} never gets to {thing}")

    deal = page.get_by_role("button", name="Deal the cards")
    deal.wait_for()
    reach(deal, "Tab")
    while not (frame := person.await_turn())["has_ended"]:
        move = person.best_move(frame)
        reach(person.card(move["source"], move["card"]), "ArrowRight")
        reach(person.spot(move["target"]).locator(".drop"), "ArrowRight")
        for choice in move["choices"]:
            if page.get_by_role("dialog", name=choice["question"]).count():
                answer = page.get_by_text(choice["answer"], exact=True)
                reach(page.locator(".choice", has=answer), "ArrowRight")
        expect(person.table).not_to_have_attribute("data-token", frame["token"])
    reach(page.get_by_role("dialog").get_by_role("link", name="New game"), "Tab")
    expect(deal).to_be_visible()

"""The page, in a real browser."""

import json

import pytest
from playwright.sync_api import expect

import skipbo_sim as sim
from tests.web.clicks import COMPILING, DESKTOP, PHONE

pytestmark = pytest.mark.browser


def place_of(game):
    return game.replace("games/", "game/")


def game_with(client, words, *setup, **more):
    """The first new game in which the person can make such a move, and that move."""
    for _ in range(100):
        game = client.start(*setup, **more)
        for move in client.ask(game)["moves"]:
            if words in move["move"]:
                return game, move
    raise AssertionError(f"No deal allows {words}")


def fits_the_width(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


@pytest.mark.parametrize(
    ("title", "length", "device"),
    [
        ("Skip-Bo Jackpot", ("Cards in each stock", "4"), DESKTOP),
        ("Classic Skip-Bo", ("Cards in each stock", "2"), PHONE),
        ("Skip-Buno-10", ("Rounds", "2"), PHONE),
    ],
)
def test_a_whole_game_with_a_hint_and_its_review(serve, visit, title, length, device):
    page, person = visit(serve(seed=1), device=device)
    person.press(page.get_by_role("button", name=title))
    page.get_by_label(length[0], exact=True).fill(length[1])
    person.press_button("Deal the cards")
    frame, made, blunders_left = person.await_turn(), [], 3  # For the review to find.

    person.press_button("Hint")
    best = page.locator(".hint .option").first
    expect(best).to_contain_text("%", timeout=COMPILING)
    expect(page.locator(".arrows .tag")).to_have_text("Best")

    while not frame["has_ended"]:
        assert fits_the_width(page)
        endings = [m for m in frame["moves"] if m["target"] in ("end", *frame["ending_targets"])]
        made.append(person.best_move(frame))
        if blunders_left and endings and made[-1] != endings[-1]:
            made[-1], blunders_left = endings[-1], blunders_left - 1
        person.make(made[-1], frame)
        frame = person.await_turn()
    assert frame["winners"]
    expect(page.get_by_role("dialog", name=frame["outcome"])).to_be_visible()
    played = iter(person.ask("/file")["moves"])
    assert all(move["move"] in played for move in made)

    person.press(page.get_by_role("dialog").get_by_role("link", name="Review the game"))
    expect(page.locator(".account")).to_contain_text("Luck", timeout=COMPILING)
    mistake = person.ask("/review?seat=1")["mistakes"][-1]
    person.press(page.locator(".mistakes .option").last)
    expect(page.locator(".message")).to_contain_text(f"Better: {mistake['better']['words']}")
    tag = "Played" + ": End the turn" * (mistake["played"]["gesture"]["target"] == "end")
    expect(page.locator(".arrows .tag")).to_have_text([tag, "Better"])
    assert fits_the_width(page)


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
    expect(page.locator(".message")).to_contain_text("a pile takes only the number that it needs")
    person.card("hand", move["card"]).drag_to(person.spot(move["target"]))
    page.get_by_role("dialog", name="Buy the 5 for 5 chips").get_by_text("1 purple").click()
    expect(page.locator(".log li")).to_contain_text("You bought the 5 for 5 chips")


def test_a_phase_is_named_and_then_laid_card_by_card(serve, visit):
    client = serve(seed=1)
    game, move = game_with(client, "lay a set", "skipbuno", ["greedy"] * 3)
    page, person = visit(client, place_of(game))
    person.make(move, person.await_turn())
    page.locator(".near .playable").first.dblclick()
    expect(page.locator(".message")).to_contain_text("5 to go")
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


@pytest.mark.parametrize(
    ("name", "field", "card", "best"),
    [
        ("jackpot", "You: Stock", "Pick 3", "3 from the stock on pile 2"),
        ("classic", "You: Stock", "Pick 5", "5 from the stock on pile 3"),
        ("skipbuno", "You: Hand", "Add red 2", "red 2 on the Uno pile"),
    ],
)
def test_a_real_table_is_set_up_by_clicking(serve, visit, name, field, card, best):
    page, person = visit(serve(), f"position/{name}", PHONE)
    person.press(page.get_by_role("button", name=field))
    if name == "skipbuno":
        for button in ("Clear", card, "Done"):
            person.press_button(button)
    else:
        person.press_button(card)
        page.get_by_label("Cards in stock", exact=True).first.fill("1")
    assert fits_the_width(page)
    person.press_button("What is the best move?")
    expect(page.locator(".hint .option").first).to_contain_text(best, timeout=COMPILING)


def test_an_impossible_position_says_what_is_wrong(serve, visit):
    page, person = visit(serve(), "position/jackpot")
    person.press(page.get_by_role("button", name="You: Hand"))
    for button in ("Clear", *["Add Jackpot 7"] * 3, "Done", "What is the best move?"):
        person.press_button(button)
    expect(page.get_by_role("alert")).to_contain_text("3 cards 7J, and the deck has 2")


def test_a_run_is_watched_forwards_and_backwards(serve, visit, tmp_path):
    run = sim.simulate("jackpot", ["greedy"] * 2, games=4, out=tmp_path / "run")
    page, person = visit(serve(watched=run._stored))
    page.get_by_label("Game, counted from 0", exact=True).fill("2")
    person.press_button("Watch")
    row = run.games.collect().row(2, named=True)
    moves, counter = row["moves"], page.locator(".counter")
    expect(counter).to_have_text(f"After 0 of {moves} moves", timeout=COMPILING)
    person.press_button("On a move")
    expect(counter).to_contain_text("After 1 of")
    page.keyboard.press("End")
    expect(page.locator(".message")).to_contain_text(f"Seat {row['winner']} won")
    person.press_button("Back a move")
    expect(counter).to_contain_text(f"After {moves - 1} of")
    expect(page.locator(".seat .card.back")).to_have_count(0)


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

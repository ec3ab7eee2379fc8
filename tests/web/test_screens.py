"""The screens around the table, in a real browser: set-up, editor, watching and the review."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

import skipbo_sim as sim
from tests.web.clicks import COMPILING, DESKTOP, PHONE
from tests.web.client import badly_played
from tests.web.measures import axe_faults, layout_faults

pytestmark = pytest.mark.browser
at_both_sizes = pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])
_STICK = "(feet, position) => feet.forEach((foot) => (foot.style.position = position))"


def check(page):
    feet = page.locator(".dealing, .asking")  # A form is meant to scroll under them.
    feet.evaluate_all(_STICK, "static")
    faults = layout_faults(page) + axe_faults(page)
    feet.evaluate_all(_STICK, "")
    assert not faults, faults


def number(page, label):
    return page.get_by_role("spinbutton", name=label, exact=True)


def by_keyboard(page, thing, key="Enter"):
    """Tab to it, and press the key."""
    element = thing.element_handle(timeout=COMPILING)
    has_focus = "(element) => element === document.activeElement"
    for _ in range(150):
        if element.evaluate(has_focus):
            return page.keyboard.press(key)
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {thing}")


def dealt(page, person):
    person.press_button("Deal the cards")
    page.wait_for_url("**/game/*", timeout=COMPILING)
    return person.ask("/file")


@at_both_sizes
def test_skip_buno_starts_fair_and_the_printed_rules_come_with_a_warning(serve, visit, device):
    page, person = visit(serve(seed=1), device=device)
    person.press(page.get_by_role("button", name="Skip-Buno-10"))
    expect(page.get_by_role("button", name="Deal the cards")).to_be_in_viewport(ratio=1)
    saved = dealt(page, person)
    assert saved["rules"] == {"starter": "random", "uno_plays_per_turn": 1}
    assert saved["names"] == ["You", *["beginner"] * 3]
    page.go_back()
    page.get_by_role("radio", name="As printed").check()
    expect(page.locator(".warning")).to_contain_text("no turn in most rounds")
    check(page)
    assert dealt(page, person)["rules"] == {}


def test_a_partner_a_match_a_deck_and_a_handicap_are_set_up_and_stay_in_sight(serve, visit):
    page, person = visit(serve(seed=1), device=PHONE)
    by_keyboard(page, page.get_by_role("button", name="Classic Skip-Bo"))
    for first in ("On your own", "One game"):
        by_keyboard(page, page.get_by_role("radio", name=first), "ArrowRight")
    page.get_by_label("Your partner").select_option(label="Level 10: the strongest")
    number(page, "Cards in each stock").fill("12")
    expect(number(page, "Cards in your stock")).to_have_value("12")
    number(page, "Cards in your stock").fill("6")
    by_keyboard(page, page.locator("summary", has_text="Your own deck"))
    number(page, "Cards of each number: 7s").fill("999")
    person.press_button("Deal the cards")
    expect(page.locator(".dealing .problem")).to_contain_text("Cards of each number")
    number(page, "Cards of each number: 7s").fill("11")
    expect(page.locator(".dealing .problem")).to_be_hidden()
    check(page)
    saved, deck = dealt(page, person), [*[12] * 6, 11, *[12] * 5]
    assert saved["names"] == ["You", "beginner", "master", "beginner"]
    rules = {"stock_size": [6, 12, 12, 12], "partners": True, "target_score": 500}
    assert saved["rules"] == rules | {"copies_per_number": deck}
    page.go_back()
    expect(page.locator(".handicap")).to_contain_text("You start with 6, and the others with 12")
    expect(page.locator(".handicap")).to_be_in_viewport(ratio=1)
    page.reload()
    person.press_button("Classic Skip-Bo")
    expect(page.locator(".changes")).to_contain_text("12, 11, 12")
    person.press_button("Use the usual deck")
    assert dealt(page, person)["rules"] == {}


@at_both_sizes
def test_from_the_list_to_the_review_and_a_second_try_by_keyboard(serve, visit, device):
    client = serve(seed=1)
    game, frames = badly_played(client, opponents=["random"])
    review, saved = client.ask(f"{game}/review?seat=1"), client.ask(f"{game}/file")
    mistake = review["mistakes"][0]
    page, person = visit(client, device=device)
    expect(page.locator(".kept .result")).to_have_text("You lost. Seat 2 (random) won.")
    expect(page.locator(".progress h3")).to_have_text("Skip-Bo Jackpot", timeout=COMPILING)
    check(page)
    by_keyboard(page, page.get_by_role("link", name="Review"))
    expect(page.locator(".message")).to_contain_text(review["verdict"])
    assert not layout_faults(page)
    by_keyboard(page, page.get_by_role("button", name="Show all"))
    expect(page.locator(".decision:visible")).to_have_count(len(review["mistakes"]))
    page.locator(".decision").first.press("Enter")
    expect(page.locator(".arrows .tag")).to_have_text(["Played"])
    expect(page.locator(".answer:visible")).to_have_count(0)
    check(page)

    by_keyboard(page, page.get_by_role("link", name="Learn from your mistakes").last)
    expect(page.locator(".message")).to_contain_text("Find a better move")
    expect(page.locator(".far .card.back").first).to_be_visible()
    check(page)
    for kind, words in (("played", "the same as in the game"), ("better", "You found it")):
        expect(page.locator(".answer")).to_have_count(0)
        wanted, moves = mistake[kind]["gesture"]["move"], frames[mistake["moves_before"]]["moves"]
        move = next(one for one in moves if one["move"] == wanted)
        person.card(move["source"], move["card"]).press("Enter")
        person.spot(move["target"]).locator(".drop.legal").press("Enter")
        for choice in move["choices"]:
            if page.get_by_role("dialog", name=choice["question"]).count():
                page.locator(".choice", has_text=choice["answer"]).first.press("Enter")
        expect(page.locator(".message")).to_contain_text(words)
    page.keyboard.press("Enter")
    expect(page.locator(".retry h2")).to_contain_text("Mistake 2 of")
    by_keyboard(page, page.get_by_role("button", name="Show the answer"))
    expect(page.locator(".arrows .tag")).to_have_text(["Played", "Better"])
    check(page)
    assert client.ask(f"{game}/file") == saved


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
    check(page)
    if name == "skipbuno":
        for button in ("Clear", card, "Done"):
            person.press_button(button)
    else:
        person.press_button(card)
        number(page, "Cards in stock").first.fill("1")
    check(page)
    person.press_button("What is the best move?")
    expect(page.locator(".message")).to_contain_text(best, timeout=COMPILING)
    check(page)


def test_the_editor_loses_nothing_and_a_refusal_goes_once_it_is_corrected(serve, visit):
    page, person = visit(serve(), "position/jackpot")
    hand, alert = page.get_by_role("button", name="You: Hand"), page.get_by_role("alert")
    held = hand.aria_snapshot()
    by_keyboard(page, hand)
    by_keyboard(page, page.get_by_role("button", name="Clear"))
    page.keyboard.press("Escape")
    expect(hand).to_be_focused()
    assert hand.aria_snapshot() == held
    number(page, "Cards in stock").first.fill("240")
    person.press_button("What is the best move?")
    expect(alert).to_be_visible(timeout=COMPILING)
    number(page, "Cards in stock").first.fill("7")
    expect(alert).to_have_count(0)
    person.press_button("What is the best move?")
    expect(page.locator(".hint")).to_be_visible(timeout=COMPILING)
    page.reload()
    expect(page.locator(".hint")).to_be_visible()
    page.go_back()
    expect(number(page, "Cards in stock").first).to_have_value("7")
    person.press(hand)
    for button in ("Clear", *["Add Jackpot 7"] * 3, "Done", "What is the best move?"):
        person.press_button(button)
    expect(alert).to_contain_text("the deck has 2")


def test_the_editor_takes_a_partner_and_a_match(serve, visit):
    page, person = visit(serve(), "position/classic")
    for variant in ("With a partner", "A match to 500"):
        page.get_by_role("radio", name=variant).check()
    expect(page.get_by_role("region", name="Seat 3")).to_contain_text("your partner")
    for field, card in (("You: Stock", "Pick no card"), ("Seat 3: Stock", "Pick 5")):
        person.press(page.get_by_role("button", name=field))
        person.press_button(card)
    for at, size in enumerate("0919"):
        number(page, "Cards in stock").nth(at).fill(size)
    number(page, "Points").first.fill("490")
    check(page)
    person.press_button("What is the best move?")
    best = page.locator(".hint .option").first
    expect(best).to_contain_text("partner", timeout=COMPILING)
    expect(best).to_contain_text("100%")


def test_a_run_is_watched_and_its_place_is_kept(serve, visit, tmp_path):
    rules = {"partners": True, "target_score": 60, "stock_size": 2}
    run = sim.simulate("classic", ["greedy"] * 4, games=4, rules=rules, out=tmp_path / "run")
    client = serve(watched=run._stored)
    page, person = visit(client, device=PHONE)
    number(page, "Game, counted from 0").fill("2")
    person.press_button("Watch")
    end, counter = client.ask("games/run-2"), page.locator(".counter")
    expect(counter).to_have_text(f"After 0 of {end['total']} moves", timeout=COMPILING)
    page.get_by_role("button", name="On a move").click(click_count=3)
    expect(counter).to_contain_text("After 3 of")
    starts = end["turn_starts"]
    here, there = next((a, b) for a, b in pairwise(starts) if b > a + 1 > 4)
    page.get_by_role("slider").fill(f"{here}")
    page.get_by_role("slider").press("Shift+ArrowRight")
    expect(counter).to_contain_text(f"After {there} of")
    page.get_by_label("Seen from").select_option(index=2)
    page.reload()
    expect(counter).to_contain_text(f"After {there} of")
    expect(page.locator(".near h2")).to_have_text("Seat 3")
    expect(page.locator(".seat .card.back")).to_have_count(0)
    check(page)
    page.keyboard.press("End")
    expect(page.locator(".message")).to_contain_text(end["outcome"])
    page.get_by_role("link", name="Review this game").click()
    expect(page.locator(".verdict")).to_contain_text("Seat 3", timeout=COMPILING)

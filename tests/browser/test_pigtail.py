from playwright.sync_api import expect

from facedown.games.pigtail.rules import pack

PHONE = {"width": 360, "height": 740}


def press(page, name):
    """Presses Draw or Play, and waits for all that follows from it."""
    step = page.locator("main").get_attribute("data-step")
    page.get_by_role("button", name=name, exact=True).click()
    page.wait_for_selector(f"main:not([data-step='{step}']):not([data-state=waiting])")


def cards_in(page, place):
    return page.locator(f"{place} [data-card]").evaluate_all("all => all.map(c => c.dataset.card)")


def is_over(page):
    return page.locator("main").get_attribute("data-state") == "over"


def lift(card):
    return card.bounding_box()["y"] - card.locator("svg").bounding_box()["y"]


def counted(page):
    numbers = [int(cell) for cell in page.locator(".counter tbody td").all_text_contents()]
    return [numbers[start : start + 5] for start in range(0, len(numbers), 5)]


def show(page, server, **view):
    """Mounts the board alone on a position that luck would take too long to bring."""
    page.goto(f"{server}/")
    page.evaluate(
        """async (view) => {
            const { mount } = await import("/static/boards/pigtail/board.js");
            const sheet = document.createElement("link");
            Object.assign(sheet, { rel: "stylesheet", href: "/static/boards/pigtail/board.css" });
            await new Promise((loaded) => (document.head.appendChild(sheet).onload = loaded));
            const root = document.body.appendChild(document.createElement("div"));
            root.className = "board-pigtail";
            root.style.cssText = "container-type: inline-size; margin: 16px";
            window.sent = [];
            const update = mount(root, async (move) => sent.push(move) > 0);
            window.draw = (view, step) => update({
                view, step, seat: 0, to_move: [0], result: null, ending: null,
                legal: ["draw", ...view.hand.map((card) => `play ${card}`)],
                players: [{ name: "Ada" }, { name: "Ben" }], options: { ranks: 13 },
            });
            draw(view, 0);
        }""",
        position(**view),
    )


def position(hand=(), pile=(), **more):
    deck = [card for card in pack(13) if card not in (*hand, *pile)]
    suits = {suit: sum(card[0] == suit for card in deck) for suit in "SHCD"}
    cards = {"hand": list(hand), "other": [], "pile": list(pile), "deck": len(deck)}
    return cards | {"deck_suits": suits, "stood": {}, "last": None} | more


def test_a_whole_game_by_clicks_keeps_every_card_counted(page, open_table):
    open_table(page, "pigtail", {"ranks": 5})
    turn = 0
    while not is_over(page):
        turn += 1
        if turn % 2 == 0 and cards_in(page, ".hand.near"):
            page.locator(".hand.near button").first.click()
            press(page, "Play")
        else:
            press(page, "Draw")
        deck, _pile, other, own = rows = counted(page)
        assert [sum(column) for column in zip(*rows, strict=True)] == [5, 5, 5, 5, 20]
        on_show = [
            page.locator(cards).count() for cards in (".tail img", ".far .card", ".near .card")
        ]
        assert on_show == [deck[-1], other[-1], own[-1]]
    expect(page.locator("#result")).to_be_visible()


def test_two_friends_need_no_pass_screen(page, open_table):
    open_table(page, "pigtail", {"ranks": 2}, opponent="friend")
    for turn in range(8):
        expect(page.locator(".hand.near h2")).to_have_text(("Ada", "Ben")[turn % 2])
        press(page, "Draw")
    expect(page.locator("#result")).to_be_visible()


def test_a_click_raises_a_card_and_a_second_lowers_it(page, server):
    show(page, server, hand=["S1", "HQ"], pile=["H2"])
    queen, ace = (page.get_by_role("button", name=n) for n in ("Queen of hearts", "Ace of spades"))
    play = page.locator(".controls").get_by_role("button", name="Play")
    queen.click()
    assert lift(queen) > 10
    expect(page.locator(".advice")).to_have_text("Same suit: you would take 2 cards.")
    queen.click()
    assert lift(queen) == 0
    expect(play).to_be_disabled()
    queen.click()
    ace.click()
    expect(page.locator(".fan [aria-pressed=true]")).to_have_count(1)
    play.click()
    assert page.evaluate("sent") == ["play S1"]


def test_the_arrow_keys_walk_a_hand_that_is_one_tab_stop(page, server):
    show(page, server, hand=["S1", "H2", "C3", "D4"])
    page.get_by_role("button", name="Ace of spades").focus()
    for key in ("End", "ArrowLeft", "ArrowLeft", "Space", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    assert page.evaluate("sent") == ["play H2"]


def test_the_d_key_draws(page, server):
    show(page, server)
    page.keyboard.press("d")
    assert page.evaluate("sent") == ["draw"]


def test_each_card_of_a_hand_of_forty_can_be_raised_on_a_phone(new_page, server):
    page, hand = new_page(viewport=PHONE), pack(10)
    show(page, server, hand=hand)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    corners = page.locator(".hand.near button").evaluate_all(
        """(cards) => cards.map((card) => {
            card.scrollIntoView({ block: "center" });
            const { x, y, width, height } = card.getBoundingClientRect();
            const touched = document.elementFromPoint(x + width / 2, y + height / 2);
            return [touched.closest("button")?.dataset.card, Math.min(width, height) >= 24];
        })"""
    )
    assert corners == [[card, True] for card in hand]
    page.get_by_role("button", name="7 of hearts").click()
    page.locator(".controls").get_by_role("button", name="Play").click()
    assert page.evaluate("sent") == ["play H7"]


def test_a_play_that_would_tie_by_repetition_is_announced(page, server):
    show(page, server, hand=["S1", "H2"], pile=["C3"], stood={"S": 2, "H": 1})
    page.get_by_role("button", name="2 of hearts").click()
    expect(page.locator(".advice")).not_to_contain_text("tie")
    page.get_by_role("button", name="Ace of spades").click()
    expect(page.locator(".advice")).to_contain_text("tie the game")


def test_a_drawn_card_flips_and_then_the_taken_pile_flies_to_the_hand(new_page, server):
    page, taken = new_page(reduced_motion="no-preference"), ["S1", "H2", "H3"]
    show(page, server, pile=taken[:2])
    last = {"seat": 0, "card": "H3", "drawn": True, "taken": taken}
    moved = page.evaluate(
        """async (view) => {
            const moved = [];
            const { animate } = Element.prototype;
            Element.prototype.animate = function (frames, timing) {
                const card = this.closest("[data-card]")?.dataset.card;
                const flips = frames[0].transform?.includes("180deg") ?? false;
                if (card) moved.push([card, this.closest(".hand") ? "hand" : "pile", flips]);
                return animate.call(this, frames, timing);
            };
            await draw(view, 1);
            return moved;
        }""",
        position(hand=taken, last=last),
    )
    assert moved == [["H3", "pile", True], *([card, "hand", False] for card in taken)]
    assert (cards_in(page, ".pile"), cards_in(page, ".hand.near")) == ([], taken)

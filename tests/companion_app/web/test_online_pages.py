"""The online game's pages in real browsers, on stacked decks. `SCREENSHOTS=folder` keeps pictures of them."""

import re
from contextlib import ExitStack, closing
from random import Random
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect
from sympy import isprime

from companion_app.web.online.documents import PAGES, WORDS
from companion_app.web.online.server import Server
from companion_app.web.online.turns import Turns
from tests.browsers import chromium_only, look, sees, touch
from tests.online import Client

MARKUP = "<img src=x onerror=alert(1)>"
SHORT_PHONE, PHONE, SIDEWAYS, LAPTOP, PROJECTOR = (360, 640), (360, 800), (800, 360), (1280, 720), (1920, 1080)


class Stacked(Random):
    """Deals `top` first, and lets the first seat lead."""

    top = ""

    def shuffle(self, cards):
        wanted = [cards.pop([str(card) for card in cards].index(word)) for word in self.top.split()]
        cards[:0] = wanted

    def randrange(self, *_limits):
        return 0


class Site:
    """A server whose deck a test can stack, and which it can start again."""

    def __init__(self, folder, stack):
        self._folder, self._stack, self.deck = folder, stack, Stacked(1)
        self.start()

    def start(self, port=0):
        self.server = self._stack.enter_context(closing(Server(self._folder, "127.0.0.1", port, pace=0, rng=self.deck)))
        self.url = self.server.url

    def seat(self, room, *names):
        players = [Client(self.url, name, room) for name in names]
        for player in players:
            player.do("enter")
            player.do("join")
        return players


def page_of(person, phones, locale="en", size=PHONE):
    """Opens their room in a browser that has their login."""
    script = f"try {{ localStorage['daifugo.token'] ??= '\"{person.token}\"' }} catch {{}}"
    return phones.open(f"http://{person.address}/room/{person.room}", locale, size, script=script)


@pytest.fixture
def site(tmp_path):
    with ExitStack() as stack:
        yield Site(tmp_path, stack)


def key(page, name):
    return page.get_by_role("button", name=name, exact=True)


def tap(page, *names):
    for name in names:
        touch(key(page, name).last)


def tap_again_late(page, name, then):
    """Taps a key, and taps the same spot 800 ms after `then` has come into view."""
    expect(key(page, name)).to_be_visible()
    place = middle(key(page, name))
    page.touchscreen.tap(*place)
    expect(then).to_be_visible()
    page.evaluate("gap = 800")
    page.touchscreen.tap(*place)
    page.evaluate("gap = null")


def card(page, word):
    return page.locator(f"#frames [data-id^='{word}#']").first


def pick(page, words):
    for word in words.split():
        touch(card(page, word))


def holds(page, frame, words):
    """The frame shows just these pieces, in this order."""
    read = "(frame) => [...document.querySelectorAll(`#${frame} [data-id]`)].map((one) => one.dataset.id.split('#')[0])"
    expect(page.locator(f"#{frame} [data-id]")).to_have_count(len(words.split()))
    assert page.evaluate(read, frame) == words.split()


def press(page, *keys):
    for one in keys:
        page.keyboard.press(one)


def tab_to(page, name):
    """Goes to a button by the keyboard alone, and presses it."""
    target = key(page, name).last
    expect(target).to_be_enabled()
    element = target.element_handle()
    # Browsers differ on what lies past the page's last control, so it goes the short way.
    way = """(to) => to === document.activeElement ? ""
        : to.compareDocumentPosition(document.activeElement) & Node.DOCUMENT_POSITION_FOLLOWING ? "Shift+Tab" : "Tab"
    """
    for _ in range(20):
        if not (step := element.evaluate(way)):
            return press(page, "Enter")
        press(page, step)
    raise AssertionError(f"Tab never reaches {name}")


def on_turn(page):
    expect(page.locator("#turn")).to_have_class("yours")


def fits(page, name, *sizes):
    """Nothing that a player needs is off the screen or cut short, at any of these sizes."""
    overflowing = """async () => {
        for (const _frame of [1, 2]) await new Promise(requestAnimationFrame);
        return [...document.querySelectorAll("main, #centre, #frames, #moves, #seats")]
            .filter((box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1)
            .map((box) => box.id);
    }"""
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(overflowing) == [], (width, height)
        look(page, f"online-{name}-{width}x{height}")


@chromium_only
def test_two_players_and_a_spectator_go_from_the_login_through_a_prime_game_to_its_review(site, phones):
    site.deck.top = "6S QH AD KS QS 2S 5S 4S AS X 3H  9C 9D AC 3C X 2C 4C 6C 8C 8D TC  7H"
    aoi = phones.open(site.url, "ja", PHONE)
    aoi.get_by_label("名前（空欄でも遊べます）").fill("葵")
    look(aoi, "online-login")
    tap_again_late(aoi, "ログイン", aoi.locator("#lobby"))
    sees(aoi, "部屋9", "108")
    look(aoi, "online-lobby")
    touch(aoi.locator("[data-room='1']"))
    tap_again_late(aoi, "参加する", key(aoi, "観戦する"))
    sees(aoi, "*葵", "観戦する", "退室する")

    # Ben has only a keyboard.
    ben = phones.open(f"{site.url}/room/1", "en", LAPTOP)
    expect(ben.locator("#name")).to_be_focused()
    ben.keyboard.type("Ben\n")
    tab_to(ben, "Join")
    spectator = page_of(Client(site.url, MARKUP), phones, "ja", LAPTOP)
    sees(aoi, "*Ben", MARKUP)
    look(aoi, "online-gathering")
    tap(aoi, "開始する")

    on_turn(aoi)
    expect(key(aoi, "場に出す")).to_be_hidden()
    pick(aoi, "6S QH AD")
    expect(aoi.locator("#red")).to_contain_text("6121")
    expect(aoi.locator("#room")).not_to_contain_text("素数")
    sees(ben, "11 cards")
    press(ben, "9")
    holds(ben, "red", "9C")
    expect(key(ben, "Lay it")).to_be_hidden()
    tap(aoi, "場に出す")

    on_turn(ben)
    press(ben, "Enter")
    sees(ben, "it needs as many cards as the field has")
    tab_to(ben, "Draw from the pile of 32")
    expect(card(ben, "7H")).to_be_visible()
    expect(key(ben, "Draw from the pile of 31")).to_be_disabled()
    press(ben, "x")
    tab_to(ben, "10")
    press(ben, "3")
    expect(ben.locator("#red")).to_contain_text("9103")
    look(ben, "online-turn")
    press(ben, "Enter")
    on_turn(aoi)
    tap(aoi, "パス")

    on_turn(ben)
    press(ben, "9", "1", "Enter")
    sees(spectator, "✕ 素数ではありません", "= 7 × 13")
    holds(ben, "red", "")
    look(spectator, "online-spectator")
    expect(spectator.locator("#frames")).to_be_hidden()

    on_turn(aoi)
    pick(aoi, "KS QS")
    tap(aoi, "分解する")
    pick(aoi, "2S")
    touch(aoi.locator("#power"))
    pick(aoi, "5S")
    touch(aoi.locator("#times"))
    pick(aoi, "4S AS")
    expect(aoi.locator("#spelled")).to_have_text("1312 = 25 × 41")
    expect(aoi.locator("#spelled sup")).to_have_text("5")
    look(aoi, "online-composite")
    tap(aoi, "場に出す")
    expect(spectator.locator("#field sup")).to_have_text("5")
    on_turn(ben)
    expect(ben.locator("#news")).to_have_text("✕ not primeFoul: draw 2.91 = 7 × 13")
    tab_to(ben, "Pass")
    expect(ben.locator("#news")).to_be_empty()

    on_turn(aoi)
    pick(aoi, "X")
    tap(aoi, "1枚で出す", "場に出す")
    holds(aoi, "blue", "3H")
    pick(aoi, "3H")
    tap_again_late(aoi, "場に出す", key(aoi, "開始する"))
    for page in (aoi, ben, spectator):
        expect(page.locator(".winner")).to_have_text("葵")
    look(aoi, "online-result")
    assert spectator.locator("img").count() == aoi.locator("img").count() == 0

    tap(aoi, "数譜をコピー")
    expect(aoi.locator("textarea")).to_have_value(re.compile("6QA"))
    tab_to(ben, "Review")
    sees(ben, "葵 vs Ben", "葵's hand")
    press(ben, "ArrowRight", "ArrowRight")
    expect(ben.locator("#step .number")).to_have_text("9103")
    ben.reload()
    expect(ben.locator("#step .number")).to_have_text("6121")
    look(ben, "online-review")
    press(ben, "Escape")
    tab_to(ben, "Watch")
    expect(aoi.locator("#members")).not_to_contain_text("*Ben")
    tab_to(ben, "Leave the room")
    sees(ben, "Room 9")
    expect(aoi.locator("#members")).not_to_contain_text("Ben")


@chromium_only
def test_a_host_s_classic_game_is_played_out_and_the_next_opens_with_the_exchange(site, phones):
    def fours(ranks):
        return " ".join(rank + suit for rank in ranks for suit in "SHDC")

    site.deck.top = f"{fours('3456')} TS TH  {fours('789Q')} X X"
    host = phones.open(site.url, "en", PHONE)
    tap(host, "Log in", "Make a private room")
    host.get_by_label("Name of the room").fill(MARKUP)
    host.get_by_role("combobox", name="Game").select_option("classic")
    touch(host.get_by_text("Change the rules"))
    for rule, is_on in {
        "Seven pass": True,
        "Queen bomber": True,
        "No finish on a joker": False,
        "No finish on an 8": False,
        "Suit lock": False,
    }.items():
        host.get_by_role("checkbox", name=rule).set_checked(is_on)
    look(host, "online-rules")
    tap(host, "Make the room", "Join", "Invite")
    assert host.get_by_alt_text("QR code").evaluate("(image) => image.decode().then(() => image.naturalWidth)") > 0
    link = host.locator("textarea").input_value()
    assert link == host.url
    tap(host, "Copy")
    sees(host, "Copied.")
    look(host, "online-invite")
    tap(host, "Close")
    room = link.rpartition("/")[2]
    keys, bot = site.seat(room, "Ben", "Bot")
    ben, spectator = page_of(keys, phones, size=LAPTOP), page_of(Client(site.url, "S", room), phones, "ja")
    tab_to(ben, "Start the game")

    def bot_moves(order, **body):
        # A page that still showed its last turn would be taken to be on its next.
        for page in (host, ben):
            expect(page.locator("#turn b")).to_have_text("Bot")
        assert bot.do(order, **body)["verdict"] in ("valid", "pass")

    def lays(page, ranks):
        on_turn(page)
        press(page, *ranks, "Enter")

    def others_pass():
        bot_moves("pass")
        on_turn(host)
        tap(host, "Pass")

    on_turn(host)
    pick(host, fours("3"))
    tap(host, "Lay it")
    sees(spectator, "革命")
    look(spectator, "online-revolution")
    on_turn(ben)
    tab_to(ben, "Pass")
    bot_moves("pass")
    lays(host, "4444")
    lays(ben, "8888")
    sees(ben, "Eight cut")
    on_turn(ben)
    press(ben, *"7777xx")
    for name in ("Joker", "7", "Any suit", "Lay it"):
        tab_to(ben, name)
    expect(spectator.locator("#field .joker b")).to_have_text(["7"])
    sees(ben, "to give to Bot")
    lays(ben, "9999")
    others_pass()
    # These are Ben's last cards, and he has still to answer for them.
    lays(ben, "qqqq")
    tab_to(ben, "Name a rank")
    for name in ("5", "9", "J", "K", "Done"):
        tab_to(ben, name)
    holds(host, "blue", "6C 6D 6H 6S TH TS")
    others_pass()
    for cards in (fours("A"), fours("2")):
        bot_moves("play", play=cards)
        on_turn(host)
        tap(host, "Pass")
    bot_moves("play", play="TD TC")
    expect(spectator.locator(".places")).to_contain_text(re.compile("Ben大富豪.*Bot.*大貧民"))
    look(spectator, "online-titles")
    expect(host.locator(".places .muted")).to_have_text(["1st", "2nd", "3rd"])

    tap(host, "Start the game")
    sees(host, "You gave", "Daihinmin", "is choosing cards for you.")
    sees(ben, "The exchange", "You got")
    look(ben, "online-exchange")
    owed = bot.get()["ask"]["least"]
    lays(ben, "8" * owed)
    expect(host.locator("#handed")).to_contain_text("You got")
    expect(host.locator("#blue [data-id^='8']")).to_have_count(owed)


@chromium_only
def test_someone_with_a_forgotten_login_and_a_dead_link_is_soon_playing_a_computer_with_hints(site, phones):
    site.deck.top = "2S 4S 6S 8S TS QS 3S"
    page = page_of(Client(site.url, room="gone", token="forgotten"), phones, "ja")
    tap(page, "ログイン")
    touch(page.get_by_role("link", name="部屋の一覧へ"))
    touch(page.locator("[data-room='7']"))
    tap(page, "参加する", "CPU を追加")
    touch(page.locator("#sheet-body button").first)
    tap(page, "開始する")
    on_turn(page)
    tap(page, "ヒント")
    expect(page.locator("button.hint").first).to_be_visible()
    look(page, "online-hint")
    touch(page.locator("button.hint").first)
    tap(page, "場に出す")
    expect(page.locator("#log .word").first).to_have_class(re.compile("valid|special"))
    expect(page.locator("#log .minor")).not_to_have_count(1)


def two_at_a_table(site, phones):
    """The first seat's page, on turn, and the other player."""
    site.deck.top = "AS 2S 3S 4S 5S 6S 7S 8S 9S TS JS  AH 2H 3H 4H 5H 6H 7H 8H 9H TH JH  KD"
    own, other = site.seat("1", "Aoi", "Ben")
    own.do("start")
    page = page_of(own, phones)
    on_turn(page)
    return page, other


def middle(element, across=0.5):
    box = element.bounding_box()
    return box["x"] + box["width"] * across, box["y"] + box["height"] / 2


def drag_by_mouse(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    page.mouse.up()


def drag_by_finger(page, start, end):
    browser = page.context.new_cdp_session(page)
    for kind, points in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
        browser.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y} for x, y in points]})


@pytest.mark.parametrize("phones", ["firefox"], indirect=True)
def test_cards_are_put_in_order_by_mouse_and_by_keys(site, phones):
    page, _other = two_at_a_table(site, phones)
    drag_by_mouse(page, middle(card(page, "JS")), middle(card(page, "AS"), 0.2))
    drag_by_mouse(page, middle(card(page, "3S")), middle(page.locator("#red")))
    drag_by_mouse(page, middle(card(page, "7S")), middle(card(page, "3S"), 0.2))
    drag_by_mouse(page, middle(card(page, "5S")), middle(page.locator("#title")))
    holds(page, "red", "7S 3S")
    drag_by_mouse(page, middle(card(page, "7S")), middle(card(page, "2S"), 0.8))
    holds(page, "blue", "JS AS 2S 7S 4S 5S 6S 8S 9S TS")
    card(page, "AS").focus()
    press(page, "Shift+ArrowRight", "ArrowRight", "Enter", "Enter", "ArrowUp", "End", "Shift+Home")
    holds(page, "red", "4S 3S 7S")
    expect(card(page, "4S")).to_be_focused()
    tap(page, "Draw from the pile of 32")
    holds(page, "blue", "JS 2S AS 5S 6S 8S 9S TS KD")
    tap(page, "Menu", "Sort the hand")
    holds(page, "blue", "AS 2S 5S 6S 8S 9S TS JS KD")
    press(page, "Backspace", "Enter")
    sees(page, "✓ prime")
    expect(page.locator("#field .number")).to_have_text("43")


@chromium_only
def test_a_careless_player_loses_nothing(site, phones, monkeypatch):
    page, other = two_at_a_table(site, phones)
    page.evaluate("gap = 0")
    place = middle(card(page, "AS"))
    page.touchscreen.tap(*place)
    page.touchscreen.tap(*place)
    holds(page, "red", "AS")

    # The turn comes back between the two halves of a double tap.
    place = middle(key(page, "Pass"))
    page.touchscreen.tap(*place)
    expect(page.locator("#turn b")).to_have_text("Ben")
    other.do("pass")
    on_turn(page)
    page.touchscreen.tap(*place)
    page.evaluate("gap = null")

    drag_by_finger(page, middle(card(page, "3S")), middle(page.locator("#red")))
    drag_by_finger(page, middle(card(page, "JS")), middle(card(page, "2S"), 0.2))
    tap(page, "Chat")
    message = page.get_by_label("Message")
    touch(message)
    page.keyboard.type("7 ")
    composing = page.context.new_cdp_session(page)
    composing.send("Input.imeSetComposition", {"text": "よろしく", "selectionStart": 4, "selectionEnd": 4})
    other.do("chat", text=MARKUP)
    expect(page.locator("#log")).to_contain_text(MARKUP)
    page.keyboard.insert_text("宜しく")
    # As Safari sends the Enter that ends a conversion.
    enter = {"type": "keyDown", "key": "Enter", "windowsVirtualKeyCode": 229, "text": "\r"}
    composing.send("Input.dispatchKeyEvent", enter)
    expect(message).to_have_value("7 宜しく")
    press(page, "Enter")
    expect(page.locator("#log .said").last).to_have_text("Aoi7 宜しく")
    look(page, "online-chat")

    page.reload()
    holds(page, "red", "AS 3S")
    page.context.set_offline(True)
    sees(page, "Connecting…")
    tap(page, "Lay it")
    sees(page, "The server did not answer")
    page.context.set_offline(False)
    expect(page.locator("#offline")).to_be_hidden()

    site.server.close()
    sees(page, "Connecting…")
    site.start(int(site.url.rpartition(":")[2]))
    expect(page.locator("#offline")).to_be_hidden()
    holds(page, "red", "AS 3S")
    tap(page, "Lay it")
    expect(page.locator("#field .number")).to_have_text("13")
    assert [entry["kind"] for entry in other.get()["log"]].count("pass") == 2

    tap(page, "Leave the room", "Keep playing")
    holds(page, "blue", "JS 2S 4S 5S 6S 7S 8S 9S TS")

    with monkeypatch.context() as patch:
        patch.setattr(Turns, "seconds_left", lambda _turns, room: 0 if room.turn == 0 else 60)
        other.do("pass")
        sees(page, "Your time ran out, so you passed.")
    other.do("play", play="2H")
    on_turn(page)
    expect(page.locator("#news")).to_contain_text("Your time ran out")
    fits(page, "time-out", SHORT_PHONE)


@chromium_only
def test_fifty_cards_and_seventy_digits_fit_every_screen(site, phones):
    courts = [rank + suit for rank in "TJQK" for suit in "SHDC"] * 2
    row, shuffler = [*courts, "AS", "AS", "3S", "7S", "9S", "9S"], Random(1)
    while not isprime(number := int("".join(str("_A23456789TJQK".index(word[0])) for word in row))):
        shuffler.shuffle(row)
    evens = [rank + suit for rank in "2468" for suit in "SHDC"] * 2
    # Each player fouls, to draw from the pile. The first then holds the whole row, and two cards more.
    site.deck.top = " ".join(["5S", "5S", *row[:24], *evens[:26], *row[24:]])
    host = Client(site.url, "とても長い名前" * 5)
    host.room = host.ok("POST", "/rooms", {"deck": "double", "hand_size": 26})["id"]
    host.do("join")
    [other] = site.seat(host.room, "W" * 40)
    host.do("start")
    host.do("play", play=" ".join([*row[:13], "5S"]))
    other.do("play", play=" ".join(evens[:24]))
    page = page_of(other, phones, "ja")
    expect(page.locator("#blue [data-id]")).to_have_count(50)
    fits(page, "fifty-cards", SHORT_PHONE, PHONE)
    expect(page.locator("#news").get_by_text("ペナルティ：24枚")).to_be_in_viewport(ratio=1)
    host.do("play", play=" ".join(row))
    expect(page.locator("#field .number")).to_have_text(str(number))
    assert len(str(number)) == 70
    press(page, *"22446688")
    fits(page, "seventy-digits", SIDEWAYS, LAPTOP, PROJECTOR, PHONE)
    last = page.locator("#blue [data-id]").last
    last.scroll_into_view_if_needed()
    assert min(last.bounding_box()["width"], last.bounding_box()["height"]) >= 48

    host.do("leave")
    other.do("leave")
    sees(page, "対戦者が退室したため、第1戦は中止になりました。")
    fits(page, "called-off", SHORT_PHONE)


@chromium_only
def test_a_host_plays_the_sapporo_cups_light_class_with_a_change(site, phones):
    host = phones.open(site.url, "en", PHONE)
    tap(host, "Log in", "Make a private room")
    host.get_by_label("Rules").select_option("sapporo-light")
    touch(host.get_by_text("Change the rules"))
    host.get_by_role("checkbox", name="Composites").uncheck()
    look(host, "online-club-rules")
    tap(host, "Make the room", "Join")
    sees(host, "A deck of 48", "a bank of 180 s, then 10 s", "a hand of 20 loses", "no composites")
    site.seat(host.url.rpartition("/")[2], "Ben")
    tap(host, "Start the game")
    sees(host, "3:00")
    look(host, "online-time-bank")


def test_a_page_is_served_with_its_policy_and_nothing_else_is(site):
    with urlopen(f"{site.url}/room/1?lang=ja") as answer:
        assert answer.headers["Content-Security-Policy"].startswith("default-src 'none'; script-src 'self'")
        assert "分解する" in answer.read().decode()
    for name in ("page.html", "..%2Fdocuments.py"):
        with pytest.raises(HTTPError, match="404"):
            urlopen(f"{site.url}/pages/{name}")


def test_every_word_and_colour_that_the_pages_ask_for_is_served(site):
    source = "".join(path.read_text("utf-8") for path in PAGES.rglob("*.*"))
    assert {"".join(found) for found in re.findall(r'say\("(.+?)"[,)]|{{(.+?)}}', source)} == set(WORDS)
    with urlopen(f"{site.url}/pages/tokens.css") as answer:
        defined = re.findall(r'(--[\w-]+)[:"]', source + answer.read().decode())
    assert set(re.findall(r"var\((--[\w-]+)", source)) <= set(defined)

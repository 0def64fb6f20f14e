"""The page in Chromium, against a real server. One file, so that a worker starts one browser."""

import json
import re
from contextlib import ExitStack
from pathlib import Path

import pytest

from encounter_tui.table.absence import Leaving
from tests.ssh.serving import Screen, eventually
from tests.ui.tables import YARD
from tests.web.phone import WIDE, Phone, chromium
from tests.web.serving import Served

AWKWARD = ['<img src=x onerror="alert(1)">', "Orc [/] (a|b)* \\", "野蛮人 🐍 Ze\u0301lia", "W" * 40]


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


class Evening(ExitStack):
    """A server, the GM's table on its save, and the phones."""

    def __init__(self, browser, folder):
        super().__init__()
        self.browser, self.folder = browser, folder

    def start(self, encounter):
        if "\n" in encounter:
            (path := self.folder / "scene.toml").write_text(encounter, encoding="utf-8")
            encounter = path
        # A test taps far faster than a thumb.
        self.served = self.enter_context(Served(self.folder)).start(encounter, burst=10_000)
        self.table = self.served.table()

    def join(self, name, *plays, role="player", **screen):
        return self.enter_context(Phone(self.browser, self.served.invite(name, *plays, role=role), **screen))

    def gm(self, *lines):
        for line in lines:
            self.table.submit(line)

    @property
    def commands(self):
        self.table.refresh()
        return [saved.move.command for saved in self.table.save.standing()]


@pytest.fixture
def evening(browser, tmp_path):
    with Evening(browser, tmp_path) as evening:
        yield evening


@pytest.fixture
def rolling(evening):
    """Amra's player, who is asked for the dice of an attack."""
    evening.start(YARD)
    evening.gm("turn Amra", "attack Guard1")
    return evening.join("ana", "Amra")


def test_a_conan_fight_against_a_gm_at_the_terminal(evening):
    evening.start(YARD)
    gm = evening.enter_context(Screen("-m", "encounter_tui", "play", evening.served.save, size=(120, 40)))
    phone = evening.join("ana", "Amra")
    assert phone.page.url == f"{evening.served.url}/"
    assert "Your turn" not in phone.text()
    gm.until("Transcript")
    gm.command("turn Amra")
    phone.until("Your turn", "#top")
    assert phone.page.title() == "▶ Your turn · The Yard"

    # Against Melee 14/3, a 3 is two successes and a 14 is one.
    phone.tap("Attack", "Guard 1").roll("3 14")
    phone.until("Waiting for the GM", "#dock")
    gm.until("face down")
    gm.command("continue")
    phone.until("Damage: 6 cd", "#dock")
    # The faces make 7, of which Armor stops 1.
    phone.roll("1 2 2 1 1 3").tap("Apply")
    gm.until("Guard 1 takes 6")
    phone.until("Momentum 4", "#top")

    gm.command("interrupt Guard2")
    gm.until("Guard 2's turn")
    gm.command("attack Amra")
    phone.until("Your reaction", "#top")
    gm.until("Waiting for ana (reaction)")
    phone.tap("Amra Defends").until("Your dice", "#top")
    gm.until("Waiting for ana (dice)")
    phone.roll("20 19")
    gm.until_gone("Waiting for ana")
    gm.command("roll 2s")
    phone.until("Guard 2 hits Amra")
    assert not phone.spills()
    assert "Lurker" not in phone.page.content() and "trough" not in phone.page.content()


def test_a_round_of_basic(evening):
    evening.start(
        """
        system = "basic"
        [[combatants]]
        name = "Brand"
        side = "heroes"
        characteristics = { str = 11, con = 12, siz = 12, dex = 15, app = 10, int = 10, pow = 10 }
        weapons = [{ name = "Club", damage = "1d6", chance = 60 }]
        [[combatants]]
        name = "Sentry"
        characteristics = { str = 11, con = 12, siz = 12, dex = 9, app = 10, int = 10, pow = 10 }
        weapons = [{ name = "Hook", damage = "1d6", chance = 40 }]
        """
    )
    phone = evening.join("ana", "Brand")
    phone.tap("Next turn", "Attack").roll("50")
    evening.gm("no-defence")
    phone.roll("4")
    evening.gm("next", "attack Brand", "roll 30")
    phone.until("Your reaction", "#top")
    phone.tap("Dodge").roll("70")
    damage = int(re.search(r"Brand takes (\d) damage", phone.text("#story"))[1])
    phone.until(f"{12 - damage}/12", ".mine")
    phone.until("Round 2", "#top")
    assert "Sentry HP about 75%" in phone.text(".initiative"), "a foe's 8 of 12 is rounded for players"


def test_a_round_of_crom(evening):
    evening.start(
        """
        system = "crom"
        [[combatants]]
        name = "Brand"
        side = "heroes"
        dice = 12
        [[combatants]]
        name = "Robber"
        dice = "2/2/0"
        """
    )
    phone = evening.join("ana", "Brand")
    phone.tap("Split the pools", "Less Combat", "More Special")
    shares = phone.page.locator("output").all_inner_texts()
    assert not phone.spills()
    phone.tap("Take these").until(f"Brand splits {'/'.join(shares[:3])}")
    assert sum(map(int, shares)) == 12
    evening.gm("force turn Brand")
    phone.tap("Attack").roll("2").until("Waiting for the GM", "#dock")
    evening.gm("defend 2")
    phone.roll("6 5").until("Brand: 6 5 = 11", "#story")
    phone.until("4 combat", "#dock")
    evening.gm("next", "next")
    phone.until("Round 2", "#top")


def test_a_round_of_gurps(evening):
    evening.start(
        """
        system = "gurps"
        [[combatants]]
        name = "Brand"
        side = "heroes"
        st = 12
        dx = 13
        dr = 2
        [[combatants]]
        name = "Poacher"
        dx = 10
        """
    )
    phone = evening.join("ana", "Brand")
    phone.tap("Next turn").turn_to("More").tap("Free roll", "3d6")
    assert re.search(r"3d6: \(\d \d \d\)", phone.text(".notice"))
    evening.gm("test Brand DX")
    phone.roll("3 4 5").until("by 1")
    evening.gm("next", "injure Brand 5")
    phone.until("9/12", ".mine")
    evening.gm("next")
    phone.until("Round 2", "#top")
    phone.until("Your turn", "#top")


def test_half_typed_dice_outlast_a_lost_signal_a_reload_and_a_new_server(evening, rolling):
    rolling.tap("Number pad").punch("3 1")
    rolling.context.set_offline(True)
    rolling.until("No signal", "#top")
    evening.gm("say Take your time")
    rolling.context.set_offline(False)
    rolling.until("Take your time", "#page-fight")
    rolling.page.reload()
    rolling.ready()
    evening.served.stop()
    rolling.until("The GM has closed the table.", "#top")
    assert "It comes back when the GM hosts again." in rolling.text("#dock")
    with rolling.page.expect_event("requestfailed"):
        rolling.context.clock.fast_forward(21_000)
    assert "No signal" not in rolling.text()
    evening.served.start(evening.folder / "scene.toml", burst=10_000)
    rolling.until("Your turn", "#top")
    rolling.roll("4").until("Waiting for the GM", "#dock")
    assert not rolling.text("#urgent").startswith(("No signal", "The GM has closed"))
    assert evening.commands.count("roll 3 14") == 1

    # A line that falls silent is opened again.
    with rolling.page.expect_request("**/events"):
        rolling.context.clock.fast_forward(21_000)
    rolling.until("Your turn", "#top")


def test_a_double_tap_a_lost_reply_and_a_stale_tap_change_nothing_twice(evening, rolling):
    before = len(evening.commands)
    rolling.button("+d20 Doom").evaluate("(button) => (button.click(), button.click())")
    rolling.ready().until("Doom 7", "#top")
    assert len(evening.commands) == before + 1

    def lose_the_reply(route):
        if route.request.post_data_json["do"] == "take" and not sent:
            sent.append(route.fetch().json())
            route.abort()
        else:
            route.continue_()

    sent = []
    rolling.page.route("**/answer", lose_the_reply)
    rolling.tap("+d20 Doom").until("Doom 8", "#top")
    assert sent[0]["done"] and len(evening.commands) == before + 2
    assert not rolling.page.locator(".notice").count()

    def overtake(route):
        if route.request.post_data_json["do"] == "take":
            evening.gm("roll 20 20 20 20")
        route.continue_()

    rolling.page.route("**/answer", overtake)
    rolling.tap("Roll")
    assert evening.commands[before + 2 :] == ["roll 20 20 20 20"]
    rolling.until("not applied", "#dock")
    rolling.page.unroute_all(behavior="ignoreErrors")


def test_awkward_names_stay_text_and_fit(evening):
    hero, foe, zone, weapon = AWKWARD
    text = YARD.replace("count = 2", "")
    for plain, name in (
        ("Amra", hero),
        ("Guard", foe),
        ("Gate", zone),
        ("Axe", weapon),
        ("Bran", weapon),
        ("The Yard", hero),
    ):
        text = text.replace(f'"{plain}"', json.dumps(name, ensure_ascii=False))
    evening.start(text)
    phone = evening.join("ana", hero)
    phone.tap("Pick who goes", hero, "Attack")
    phone.until(f"{hero} attacks {foe} with {weapon}", "#dock")
    evening.gm(f"handout ana {hero}")
    for tab, name in (("Map", zone), ("Sheet", weapon), ("Fight", foe), ("Story", hero)):
        phone.turn_to(tab).until(name, ".page.shown")
        assert not phone.spills(), tab
    phone.page.get_by_label("Your words").fill(hero)
    phone.tap("Send", part=".talk").until(f"says: {hero}", "#story")
    assert not phone.page.locator("img").count()


def test_a_turn_by_keyboard_alone(evening):
    evening.start(YARD)
    phone = evening.join("ana", "Amra")
    evening.gm("turn Amra")
    phone.until("Your turn", "#urgent")
    keys = phone.page.keyboard

    def press(key):
        phone.ready()
        keys.press(key)
        phone.ready()

    def tab_to(name):
        eventually(lambda: keys.press("Tab") or phone.page.evaluate("document.activeElement.innerText") == name, name)

    tab_to("Attack")
    press("Enter")
    phone.until("Guard 2", "#dock")
    press("Escape")
    assert phone.page.evaluate("document.activeElement.id") == "asked"
    tab_to("Attack")
    press("Space")
    press("Enter")
    phone.until("Amra attacks Guard 1 with Axe", "#spoken")
    keys.type("3 14")
    press("Enter")
    assert evening.commands[-1] == "roll 3 14"


def test_talk_a_handout_the_export_and_a_withdrawn_seat(evening, rolling):
    display = evening.join("wall", role="spectator", size=WIDE)
    evening.gm("handout ana Meet me at the well")
    rolling.until("new talk", "#tabs")
    rolling.turn_to("Story").until("Meet me at the well", "#story")
    rolling.page.get_by_label("To", exact=True).select_option("gm")
    rolling.page.get_by_label("Your words").fill("I palm the coin")
    rolling.tap("Send", part=".talk")
    evening.table.refresh()
    assert "I palm the coin" in evening.table.transcript()[-1].text

    shown = display.ready().text()
    assert all(part in shown for part in ("INITIATIVE", "Gate", "Rain on the cobbles", "Amra attacks Guard 1"))
    assert not any(secret in display.page.content() for secret in ("the well", "palm", "Lurker"))
    assert not display.page.locator("#dock button").count() and not display.spills()

    with rolling.turn_to("More").page.expect_download() as download:
        rolling.page.get_by_text("Download the story").click()
    story = Path(download.value.path()).read_text(encoding="utf-8")
    assert "Rain on the cobbles" in story and "trough" not in story

    evening.served.withdraw("ana")
    rolling.until("withdrawn", "#main")
    assert "Amra" not in rolling.page.content()


def test_a_page_that_comes_back_tells_what_it_missed_and_who_is_connected(evening):
    evening.start(YARD)
    phone = evening.join("ana", "Amra")
    assert "Nobody else is connected." in phone.text() and "Caught up" not in phone.text()
    evening.gm("note Seen already")
    phone.until("Seen already")
    phone.page.goto("about:blank")
    eventually(lambda: list(evening.table.save.read_back("leavings", Leaving)), lambda: evening.served.said)
    evening.gm("note The bell tolls", "secret Xyzzy")
    evening.served.join("kit", role="spectator").events().until()
    phone.page.goto(evening.served.url)
    phone.until("Caught up")
    assert phone.text(".missed .told") == "The bell tolls"
    phone.until("Connected: kit")
    assert not phone.tap("Caught up", part=".missed").page.locator(".missed").count()

    # A phone that is locked may keep its line, so that the server never sees it leave.
    lock = """(value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }"""
    phone.page.evaluate(lock, True)
    evening.gm("note The gate falls")
    phone.until("The gate falls")
    phone.page.evaluate(lock, False)
    phone.until("Caught up")
    assert phone.text(".missed .told") == "The gate falls"


def test_the_tick_box_form_sends_what_is_ticked(rolling):
    """No bundled rule asks a player for one, so the page is handed it."""
    ticks = [{"label": "Amra", "word": "Amra", "ticked": True}, {"label": "Guard 1", "word": '"Guard 1"'}]
    choice = {"label": "Who", "ticks": {"title": "Who is in it?", "stem": "note", "ticks": ticks, "between": ", "}}
    rolling.ready().page.evaluate(
        """async (choice) => (await import("./static/taps.js"))
          .take(choice, (await import("./static/state.js")).page.view)""",
        choice,
    )
    rolling.page.get_by_label("Guard 1", exact=True).check()
    rolling.tap("Go on with 2 ticked").until('Amra, "Guard 1"', ".latest")


def test_the_pad_fits_a_small_phone_and_leaves_room_for_the_other_pages(rolling):
    rolling.page.set_viewport_size({"width": 360, "height": 640})
    rolling.tap("Number pad").punch("3")
    enter, tabs = rolling.button("Enter").bounding_box(), rolling.page.locator("#tabs").bounding_box()
    assert enter["y"] + enter["height"] <= tabs["y"] and not rolling.spills()
    assert rolling.turn_to("Map").page.locator("#page-map").bounding_box()["height"] > 640 / 3
    assert rolling.tap("Number pad").page.locator("#dice").input_value() == "3"


def test_axe_finds_nothing(evening):
    evening.start(YARD)
    evening.gm("turn Amra")
    phone = evening.join("ana", "Amra")
    assert not phone.tap("Attack").violations()
    assert not phone.tap("Guard 1").roll("44").violations()
    assert not phone.turn_to("Story").turn_to("More").violations()
    # A wide screen has the map and the sheet as well.
    phone.tap("Back").page.set_viewport_size({"width": WIDE[0], "height": WIDE[1]})
    assert not phone.violations()


def test_a_player_meets_a_groups_attack_in_one_answer(evening):
    evening.start(
        """
        system = "crom"
        zones = [{ name = "Gate", inches = { Yard = 8 } }, { name = "Yard" }]
        combatants = [{ name = "Brand", side = "heroes", dice = 12 }, { name = "Robber", count = 3, dice = "2/2/0" }]
        """
    )
    phone = evening.join("ana", "Brand")
    evening.gm("turn Robber 1", "assault")
    phone.until("Defend 2 + 2 + 2 dice", "#dock")
    phone.roll("3 1 0").until("Brand defends with 3 dice + 1 die + 0 dice", "#story")
    phone.roll("6 5 4 1").until("Brand: 6 5 4 = 15", "#story")
    assert not phone.spills()
    assert 'Next to Yard 8"' in phone.page.locator("#map").text_content()


def test_the_page_tells_what_the_foes_did_and_who_has_stepped_away(evening):
    evening.start("skirmish")
    ana, ben = evening.join("ana", "Brenna"), evening.join("ben", "Odo")
    evening.gm("pass-over Odo")
    ana.until("ben (away)")
    ben.until("you (away)")
    evening.gm("force turn Red Harl", "chair leave")
    ana.tap("Go on")
    ana.until("» Red Harl", ".meanwhile")

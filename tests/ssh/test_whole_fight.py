"""A whole fight by keys alone, through real clients that have codes and no keys, with the GM's keys counted."""

import time

from encounter_tui.engine.edges.seats import Seat
from encounter_tui.table.offers.offering import Offering
from encounter_tui.table.seats import bookings
from encounter_tui.table.table import Table
from encounter_tui.ui.game.page import _READING_SECONDS
from tests.ssh.serving import eventually
from tests.table.test_idle_keys import Key, decides_nothing

ARMED = 'skills = { melee = "12/2", parry = "9/1" }, attacks = [{ name = "Axe", damage = 3 }]'
FIGHT = f"""
system = "conan"
doom = 4
combatants = [
  {{ name = "Amra", side = "heroes", vigor = 12, {ARMED} }},
  {{ name = "Bran", side = "heroes", vigor = 12, {ARMED} }},
  {{ name = "Reaver", tier = "toughened", count = 2, vigor = 6, {ARMED} }},
]
"""
SEATS = {"dee": ("gm", ()), "zoe": ("player", ("Amra",)), "max": ("player", ("Bran",))}


class Evening:
    """The save says whose key is due. Every key goes through that seat's client."""

    def __init__(self, table, screens):
        self.table, self.screens, self.keys = table, screens, {name: [] for name in screens}
        self.seats = {name: Seat(name=name, role=role, plays=plays) for name, (role, plays) in SEATS.items()}
        self.latest, self.said, self.struck = None, 0, None

    def offering(self, name):
        return Offering(Table(self.table.save, self.seats[name]))

    def may_start(self, name):
        return any(each.id == "next" and not each.blocked for each in self.offering(name).commands)

    def wait(self, name, check):
        screen = self.screens[name]
        eventually(lambda: (screen.read(0), self.table.refresh(), check())[-1], lambda: screen.screen)

    def ready(self, name):
        """Talk moves nothing, and shows that a screen has caught up. It then takes no key until it has been read."""
        self.said += 1
        self.table.submit(f"say ({self.said})")
        self.screens[name].until(f"({self.said})")
        if self.latest != name:
            time.sleep(_READING_SECONDS)
        self.latest = name

    def send(self, name, key, idle=False):
        self.screens[name].send(key)
        self.keys[name] += (Key(each, idle) for each in key)

    def press(self, name, key, idle=False):
        self.ready(name)
        before = self.table.save.revision
        self.send(name, key, idle)
        self.wait(name, lambda: self.table.save.revision != before)

    def attack(self, name):
        self.ready(name)
        self.send(name, "a")
        self.wait(name, lambda: self.table.state.stack or "esc back" in self.screens[name].screen)
        if not self.table.state.stack:
            self.send(name, "\r")
            self.wait(name, lambda: self.table.state.stack)
        self.struck = self.table.state.round, self.table.state.turn

    def go(self):
        state, players = self.table.state, ("zoe", "max")
        if state.stack:
            name, asked = next((n, q) for n in (*players, "dee") if (q := self.offering(n).question) and q.default)
            defend = next((each for each in asked.choices if each.id == "defend" and state.round == 1), None)
            keys = defend.key if defend else "\r" * (1 + bool(asked.default.options))
            return self.press(name, keys, decides_nothing(asked))
        if who := state.acting:
            name = next((each for each in players if self.seats[each].speaks_for(state, who)), "dee")
            return self.attack(name) if self.struck != (state.round, who.id) else self.press(name, "e", name == "dee")
        if name := next((each for each in players if self.may_start(each)), None):
            return self.press(name, "n")
        return self.attack("dee")


def test_a_whole_fight_with_no_keys(served):
    (scene := served.folder / "fight.toml").write_text(FIGHT)
    codes = {
        name: bookings.invite(served.seats, None, name=name, role=role, plays=plays)[1]
        for name, (role, plays) in SEATS.items()
    }
    served.start(scene, "--seed", 1)
    screens = {name: served.join(None, "-l", code, size=(100, 36)) for name, code in codes.items()}
    screens["dee"].until("with max, zoe")
    evening = Evening(table := served.table(), screens)
    while any(not who.hero for who in table.state.able()):
        assert table.state.round < 6
        evening.go()

    for screen in screens.values():
        screen.until("Reaver 2 is")
    story, gms = table.markdown(), evening.keys["dee"]
    assert all(f"{who} Defends" in story for who in ("Amra", "Reaver 1")) and "Bran attacks" in story
    assert all(b"Your turn" in screens[name].received for name in ("zoe", "max"))
    assert b"Your reaction" in screens["zoe"].received
    assert sum(key.idle for key in gms) < 0.05 * len(gms), gms

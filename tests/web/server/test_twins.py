"""Two servers, whose games differ only in secrets, send a player the same bytes."""

import json
from random import Random

import pytest

from encounter_tui import systems
from encounter_tui.engine.names import quoted
from tests.playing import CASES, Game
from tests.test_conformance import FIGHTS, begin_round, sides
from tests.test_secrets import goes_on
from tests.web.serving import Served

MOVES = 6
TESTS = {"conan": "Lurker stealth D1", "basic": "Lurker dodge", "crom": "simple", "gurps": "Lurker dx"}


class Twin:
    def __init__(self, served, system):
        fight = CASES / FIGHTS[system]
        self.game = Game(table=served.start(fight if fight.exists() else FIGHTS[system], burst=10_000).table())
        self.heroes, self.foes = sides(self.game)
        self.served = served

    def sit(self):
        self.client = self.served.join("ana", *(who.name for who in self.heroes))
        self.events = self.client.events()

    def pushed(self, mark):
        """Every view that comes down the stream, up to the one that tells of the mark."""
        self.game(f"say {mark}")
        views, beats = [], 0
        for name, data in self.events:
            views += [data] * (name == "view")
            if mark in data:
                return views
            assert (beats := beats + (name == "beat")) < 6, f"no {mark} came"
        raise AssertionError(f"the events ended before {mark}")

    def reply(self, path, request=None):
        reply = self.client.ask(path, request and json.dumps(request))
        assert reply.status == 200 and b"went wrong" not in reply.body, request
        return [each for each in reply.getheaders() if each[0].lower() != "date"], reply.body


@pytest.fixture
def twins(tmp_path, system):
    for name in "ab":
        (tmp_path / name).mkdir()
    with Served(tmp_path / "a") as one, Served(tmp_path / "b") as other:
        yield Twin(one, system), Twin(other, system)


@pytest.mark.parametrize("system", systems.NAMES)
def test_the_stream_the_replies_and_the_export_are_the_same(twins, system):
    one, other = twins
    random, hero, foe = Random(system), one.heroes[0].ref, one.foes[0]
    for twin, true_name in zip(twins, ("Xyzzy", "Plughs"), strict=True):
        begin_round(twin.game)
        twin.game(f"alias {foe.ref} Mask; secretly rename {foe.ref} {true_name}")
    one.game(f"secretly add {quoted(foe.stock)}")
    one.game(f"secretly rename {one.game.table.state.present()[-1].ref} Lurker; secretly place Lurker {hero}")
    one.game(f"secretly condition {hero} cursed; force secretly test {TESTS[system]}; cancel")
    for twin in twins:
        # It is given the next id after the lurker's, and is away so that it rolls nothing.
        twin.game("create Witness side=neutral; away Witness")
        twin.sit()

    def asked(path="/answer", **request):
        replies = [twin.reply(path, request or None) for twin in twins]
        assert replies[0] == replies[1], request
        return replies[0][1]

    for move in range(MOVES):
        # The server may skip a view that is out of date, so only the last of each run is sure to come.
        last = [twin.pushed(f"Mark {move}.")[-1] for twin in twins]
        assert last[0] == last[1]
        one.game(f"secretly roll 1d20; secret Frotz {move}")
        asked(do="seats")
        assert one.pushed(f"Quiet {move}.") == other.pushed(f"Quiet {move}.")
        view = json.loads(last[0])
        asked(do="odds", moment=view["moment"])
        if choices := [each for each in (view["default"], *view["choices"]) if each]:
            while choices:
                choice = choices[0] if random.random() < 0.5 else random.choice(choices)
                tap = {"line": choice["line"], "asks": choice.get("asks", False), "moment": view["moment"]}
                choices = json.loads(asked(do="take", **tap)).get("list", {}).get("choices")
        for twin in twins:
            twin.game.table.refresh()
            if move % 3 == 2:
                goes_on(twin.game)
    for number in range(1, len(one.game.table.state.combatants) + 2):
        asked(do="sheet", who=f"c{number}")
    for line in ("state", "attack Lurker", "sheet Xyzzy", "why", "help"):
        asked(do="take", line=line, moment=json.loads(asked(do="menu"))["moment"])
    asked(do="story", most=5000)
    asked(do="missed")
    assert b"Quiet 0." in asked("/export")

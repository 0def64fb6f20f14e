"""Nothing of the GM's is in the bytes that a browser is sent."""

import json
from random import Random

import pytest

from encounter_tui.engine.edges.plain import to_plain
from encounter_tui.store import encounters, folders
from encounter_tui.store.save import Move
from tests.playing import Game
from tests.ssh import prying
from tests.ssh.test_secrets import CAVE, CRYPT, FIGURES, OF_THE_CRYPT, SEED, kept_back

STEPS = 8
# One of each kind. tests/ssh/test_secrets.py asks the table itself about them all.
PLAYED = ("skirmish", "sea-fight", "empty-village", "snake-cult-raid", "temple-of-the-coil", "ogres-at-the-ford")


class Eavesdropper:
    def __init__(self, client):
        self.client, self.events = client, client.events()
        self.sent, self.view = [], {}

    def sees(self, text):
        for name, data in self.events:
            self.sent.append(data)
            if name == "view":
                self.view = json.loads(data)
            if text in data:
                return
            assert self.sent[-6:] != ["0"] * 6, f"only beats came, and no {text!r}"
        raise AssertionError(f"{text!r} never came")

    def tap(self, do, **more):
        reply = self.client.ask("/answer", json.dumps({"do": do, "moment": self.view["moment"], **more}))
        assert reply.status == 200 and b"went wrong" not in reply.body, (do, more)
        self.sent.append(reply.body.decode())
        return json.loads(reply.body)

    def pry(self, state):
        """Asks for all that a page can, and for the sheets that it was not offered too."""
        self.tap("odds")
        self.tap("seats")
        self.tap("story", most=5000)
        self.tap("take", line="state")
        for who in state.combatants:
            self.tap("sheet", who=who)
        self.sent.append(self.client.ask("/export").body.decode())

    def heard(self, secrets):
        everything = "\n".join(self.sent).casefold()
        return [secret for secret in secrets if secret.casefold() in everything]


def serve(served, encounter):
    return Game(table=served.start(encounter, "--seed", SEED, burst=10_000).table())


def written(folder, text):
    (folder / "fight.toml").write_text(text)
    return folder / "fight.toml"


def test_no_secret_is_sent_to_a_player_or_a_spectator_even_in_a_fault(served, tmp_path):
    game = serve(served, written(tmp_path, CRYPT))
    seats = Eavesdropper(served.join("ana", "Amra")), Eavesdropper(served.join("kit", role="spectator"))
    moves = (
        "force turn Xyzzy; test Xyzzy stealth D1",
        "roll 3 4; done; force turn Warden; hurt Warden 5",
        "attack Amra",
        "cancel; force turn Amra",
    )
    for number, move in enumerate(moves):
        game(f"{move}; note Mark {number}")
        for seat in seats:
            seat.sees(f"Mark {number}")
            seat.pry(game.table.state)
            for line in ("attack xyz", "timer gnu", "search Hall for blo", "sheet xyz", "why", "odds", "help"):
                seat.tap("take", line=line)
    for seat in seats:
        seat.tap("menu")
        for line in ("attack", "search Hall for", "sheet", "hurt", "reveal", "timer", "clue", "measure", "set"):
            seat.tap("take", line=line, asks=True, ruling=True)

    with game.table.save.writing():
        game.table.save.append(Move(command=""), to_plain(game.table.state.but(turn="Plugh")), ())
    seats[0].sees("Tell the GM")
    seats[0].sent.append(seats[0].client.ask("/answer", '{"do": "menu"}').body.decode())
    assert "Plugh" in folders.log().read_text()
    for seat in seats:
        assert seat.heard(["Warden", *OF_THE_CRYPT, *FIGURES, "Traceback", str(tmp_path)]) == ["Warden"]


def test_a_face_down_marker_is_in_no_byte(served, tmp_path):
    game = serve(served, written(tmp_path, CAVE))
    ana = Eavesdropper(served.join("ana", "Amra"))
    game("force turn Amra")
    ana.sees("Your turn")
    ana.pry(game.table.state)
    ana.tap("take", line="take plu")
    assert ana.heard(["Marker", "Plugh", "Frotz", "Xyzzy", str(SEED)]) == ["Marker"]


@pytest.mark.parametrize("name", PLAYED)
def test_play_at_random_sends_a_player_no_secret(served, name):
    game, random = serve(served, name), Random(name)
    state = game.table.state
    if foes := [who for who in state.present() if not who.hero]:
        game("" if foes[-1].hidden else f"hide {foes[-1].ref}", f"rename {foes[-1].ref} Xyzzy")
    ana = Eavesdropper(served.join("ana", *(who.name for who in state.present() if who.hero)))
    secrets = [*kept_back(encounters.bundled_paths()[name]), "Xyzzy", str(SEED)]
    for step in range(STEPS):
        prying.play_on(game.table, random)
        game.table.submit(f"say Mark {step}")
        ana.sees(f"Mark {step}")
        if choices := [each for each in (ana.view["default"], *ana.view["choices"]) if each]:
            choice = random.choice(choices)
            ana.tap("take", line=choice["line"], asks=choice.get("asks", False))
        game.table.refresh()
        if step % 4 == 3:
            ana.tap("menu")
            ana.pry(game.table.state)
        if any(who.name == "Xyzzy" and not who.hidden for who in game.table.state.combatants.values()):
            secrets = [secret for secret in secrets if secret != "Xyzzy"]
        told = game.table.markdown(players=True)
        assert [secret for secret in ana.heard(secrets) if secret not in told or " " not in secret] == []

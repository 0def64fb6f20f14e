"""Nothing of the GM's reaches a player: on the bytes sent, and in all that a table will tell one."""

import base64
import re
from random import Random

import pytest

from encounter_tui.engine.edges.plain import to_plain
from encounter_tui.store import encounters, folders
from encounter_tui.store.save import Move
from encounter_tui.store.text import toml
from tests.playing import Game
from tests.ssh import prying
from tests.ssh.serving import ESCAPE, RIGHT

SEED, STEPS = 918273645, 12
CRYPT = """
title = "Crypt"
secrets = ["Plugh"]
zones = [{ name = "Hall", notes = ["Frotz"] }]
timers = [{ name = "Gnusto", rounds = 9, secret = true, text = "Rezrov" }]
clues = [{ name = "Blorb", kind = "key", places = ["Hall D1"], text = "Nitfol", understood = "Ozmoo" }]

[[combatants]]
name = "Amra"
side = "heroes"
vigor = 12
resolve = 9
skills = { melee = "14/3", parry = "12/2", observation = "9/1" }
attacks = [{ name = "Axe", kind = "melee", reach = 2, damage = 6 }]

[[combatants]]
name = "Warden"
tier = "nemesis"
vigor = 7870
resolve = 7871
notes = ["Yomin"]
skills = { melee = "17/4" }
attacks = [{ name = "Maul", kind = "melee", reach = 2, damage = 23 }]

[[combatants]]
name = "Xyzzy"
hidden = true
skills = { stealth = "12/1" }
"""
OF_THE_CRYPT = ("Xyzzy", "Plugh", "Frotz", "Gnusto", "Rezrov", "Blorb", "Nitfol", "Ozmoo", "Yomin")
FIGURES = ("7870", "7871", "7865", "17/4", "23 cd", str(SEED))
CAVE = """
title = "Cave"
system = "crom"
markers = [{ name = "Plugh" }, { name = "Frotz" }]
combatants = [{ name = "Amra", side = "heroes", dice = 12 }, { name = "Xyzzy", dice = 8, hidden = true }]
"""


class Eavesdropper:
    """Keeps each screen as well as the bytes, since a frame's changes may come in parts of words."""

    def __init__(self, screen):
        self.screen, self.shown = screen, []

    def press(self, *keys):
        for each in keys:
            self.screen.send(each)
            self.screen.read(0.05)
            self.shown.append(self.screen.screen)

    def type(self, line, answer):
        self.screen.command(line)
        self.shown.append(self.screen.until(answer))
        self.press(ESCAPE)

    def sees(self, text):
        self.shown.append(self.screen.until(text))

    def heard(self, secrets):
        copied = [base64.b64decode(found) for found in re.findall(rb"\x1b\]52;c;([^\a]*)", self.screen.received)]
        sent = re.sub(rb"\x1b\]52;[^\a]*", b"", self.screen.received)
        everything = "\n".join([*self.shown, *(each.decode() for each in (sent, *copied))]).casefold()
        return [secret for secret in secrets if secret.casefold() in everything]


def serve(served, text):
    (served.folder / "fight.toml").write_text(text)
    return Game(table=served.start(served.folder / "fight.toml", "--seed", SEED).table())


def test_no_secret_is_in_the_bytes_sent_to_a_player_or_a_spectator(served):
    game = serve(served, CRYPT)
    gm, ana, kit = (Eavesdropper(served.join(name, size=(100, 30))) for name in ("gm", "ana", "kit"))

    game("force turn Xyzzy; test Xyzzy stealth D1; note One")
    ana.sees("One")
    ana.press("a", "n", ESCAPE)
    game("roll 3 4; done; force turn Warden; hurt Warden 5; note Two")
    ana.sees("Two")
    gm.sees("Two")
    gm.press("i")
    gm.sees("Yomin")
    gm.press(ESCAPE)
    ana.press("w", ESCAPE, ":attack Amra with ", "\t", ESCAPE, ":sheet ", "\t", "\t", "\t", ESCAPE)
    game("attack Amra")
    ana.sees("Warden attacks Amra")
    ana.type("odds", "is for the GM")
    ana.type("why", "is for the GM")
    game("cancel; force turn Amra; note Three")
    ana.sees("Three")
    ana.type("attack xyz", "There is no combatant")
    ana.type("timer gnu", "is for the GM")
    ana.type("search Hall for blo", "There is no clue")
    ana.press(":search Hall for ", "\t", ESCAPE)
    ana.press("a", ESCAPE, "l", ESCAPE)
    for seat in (gm, ana, kit):
        seat.sees("Three")
        seat.press("i", RIGHT, RIGHT, ESCAPE, "?", ESCAPE, ":state\r", ESCAPE, "\x0c")
        seat.type("export clipboard", "to the clipboard")

    # A state that nothing can draw, with a secret in the error itself.
    with game.table.save.writing():
        game.table.save.append(Move(command=""), to_plain(game.table.state.but(turn="Plugh")), ())
    ana.sees("The game cannot be read just now")
    assert "Plugh" in folders.log().read_text()

    assert {"Xyzzy", "Plugh", "Gnusto", "Yomin", "7865", "17/4"} <= set(gm.heard([*OF_THE_CRYPT, *FIGURES]))
    for seat in (ana, kit):
        assert seat.heard([*OF_THE_CRYPT, *FIGURES, "unseen", "Traceback", str(served.folder)]) == []


def test_a_face_down_marker_is_in_no_byte_sent_to_a_player(served):
    game = serve(served, CAVE)
    ana = Eavesdropper(served.join("ana", size=(100, 30)))
    game("force turn Amra")
    ana.sees("Amra's turn")
    ana.press(":take ", "\t", "\t", ESCAPE, ":state\r", ESCAPE, "\x0c")
    ana.type("take plu", "There is no")
    assert "Plugh" in repr(game.table.board())
    assert ana.heard(["Marker", "Plugh", "Frotz", "Xyzzy", str(SEED)]) == ["Marker"]


def kept_back(path):
    """The sentences of a file that players may read only once the transcript has told them."""
    tables = toml.read(path).tables
    texts = [*tables.get("secrets", ())]
    for entry in (*tables.get("clues", ()), *(each for each in tables.get("timers", ()) if each.get("secret"))):
        texts += [entry.get("text"), entry.get("understood"), entry.get("missed")]
    for entry in (*tables.get("zones", ()), *tables.get("combatants", ())):
        texts += entry.get("notes", ()) if entry.get("side") != "heroes" else ()
    return [words for text in texts if isinstance(text, str) for words in re.findall(r"[\w ]{24,}", text)]


@pytest.mark.parametrize("name", encounters.bundled_paths())
def test_play_at_random_tells_a_player_no_secret(name):
    game, random = Game(name, seed=SEED), Random(name)
    state = game.table.state
    if foes := [who for who in state.present() if not who.hero]:
        game("" if foes[-1].hidden else f"hide {foes[-1].ref}", f"rename {foes[-1].ref} Xyzzy")
    player = game.seat("ana", *(who.name for who in state.present() if who.hero)).table
    secrets = [*kept_back(encounters.bundled_paths()[name]), "Xyzzy", str(SEED)]
    for step in range(STEPS):
        if random.random() < 0.5 or not prying.play_on(player, random):
            prying.play_on(game.table, random)
        if any(who.name == "Xyzzy" and not who.hidden for who in game.table.state.combatants.values()):
            secrets = [secret for secret in secrets if secret != "Xyzzy"]
        told = player.markdown()
        seen = repr([*prying.looks(player), *(prying.probes(player) if step == STEPS // 2 else ())])
        assert [secret for secret in secrets if secret in seen and (secret not in told or " " not in secret)] == []

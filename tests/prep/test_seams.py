"""What `prep` asks of a game, it asks through `System`."""

import subprocess
import sys

import pytest

from encounter_tui import systems
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.preparing.tactics import Measure, Outcome, Tactics
from encounter_tui.prep.shapes import keys_of, shapes
from encounter_tui.prep.simulation import Simulation, covers, figures, headline, report
from tests.playing import scene_of


class Walkover(Tactics):
    measures = (Measure(key="bruises", title="Bruises taken", unit="bruises"),)

    def staged(self, scene):
        return scene

    def play(self, scene, dice, shelf, *, begun):
        return Outcome(winner="heroes", rounds=2, measures={"bruises": 3}, fallen=(), attacks={}, hits={}, skipped=())


def test_any_game_with_tactics_is_simulated_in_its_own_words(monkeypatch):
    scene = scene_of('system = "crom"\n[[combatants]]\nname = "Kull"\nside = "heroes"\ndice = 10\n')
    monkeypatch.setattr(systems.load("crom"), "tactics", lambda: None)
    assert not covers(scene)
    with pytest.raises(Refusal, match=r"covers Conan 2d20.* is for CROM"):
        Simulation(scene)
    monkeypatch.setattr(systems.load("crom"), "tactics", Walkover)
    assert covers(scene)
    tally = Simulation(scene, 5).run(1)
    assert headline(tally).endswith("2 rounds · 3.0 bruises")
    assert figures(tally)["bruises"] == {"mean": 3, "histogram": [{"value": 3, "fights": 5}]}
    assert not {"harm", "doom"} & figures(tally).keys()
    assert "Bruises taken: mean 3.0" in "\n".join(report(tally))


def test_loading_a_game_imports_neither_its_tactics_nor_its_importer():
    script = "import sys; from encounter_tui import systems as s; [*map(s.load, s.NAMES)]; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "encounter_tui.systems.conan.system" in loaded
    assert not [name for name in loaded if ".tactics." in name or ".foundry" in name or ".pasting" in name]


@pytest.mark.parametrize("name", systems.NAMES)
def test_a_game_names_only_its_real_commands_and_keys(name):
    system = systems.load(name)
    keys = {cast: {key.name: key for key in keys_of(kind)} for cast, kind in system.casts.items()}
    assert {*system.foreknown, *system.tried} <= system.commands.keys()
    assert set(system.sorts) <= {key for each in keys.values() for key in each}
    for cast, posts in system.posts.items():
        post = shapes(keys[cast][posts.key].hint)[0].one.record
        assert {posts.leader, posts.title} <= {key.name for key in keys_of(post)}

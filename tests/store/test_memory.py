"""A crowd is held once, and what is shared is read back exactly."""

from contextlib import closing

import msgspec

from encounter_tui.engine.edges.plain import from_json
from encounter_tui.store.save import Save
from encounter_tui.table.table import Table
from tests.benchmarks import fights


def test_combatants_share_what_they_have_in_common_and_a_change_to_one_is_its_own(tmp_path):
    fights.played(fights.GIFTED, 0, path := tmp_path / "gifted.save")
    with closing(Table(Save.open(path))) as table:
        first, second = (who for who in table.state.present() if who.hero)
        assert len(first.abilities) == 10 and first.abilities is second.abilities
        table.submit(f"hurt {first.ref} 15")  # Armor 12
        plains = [table.save.plain["combatants"][who.id] for who in (first, second)]
        assert plains[0]["abilities"] is plains[1]["abilities"]
        assert [plain["body"]["stress"] for plain in plains] == [9, 12]


def test_values_that_python_takes_for_equal_are_not_confused():
    alike = ({"n": 1, "of": {"a": 1, "b": 2}}, {"n": True, "of": {"b": 2, "a": 1}}, {"n": 1.0, "of": {}})
    text = msgspec.json.encode({"round": 1, "combatants": dict(zip("xyz", alike, strict=True))})
    assert msgspec.json.encode(from_json(text)) == text

"""What a page is given to show."""

from encounter_tui.web.page.visit import Visit
from tests.playing import Game


def test_a_player_is_not_urged_to_begin_turns_where_there_is_no_fight():
    calm, fight = (Visit(Game(name).seat("ana", "Brenna").table).view() for name in ("empty-village", "skirmish"))
    assert calm["default"] is None and "Next turn" in [each["label"] for each in calm["choices"]]
    assert fight["default"]["label"] == "Next turn"


def test_a_crom_foes_turn_is_told_without_its_dice():
    game = Game("snake-cult-raid")
    game("force turn Cultist 1")
    assert Visit(game.seat("ana", "Conan").table).view()["board"]["status"] == ["Cultist 1's turn."]

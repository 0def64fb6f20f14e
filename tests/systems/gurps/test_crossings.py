"""Where two rules meet."""

import pytest

from tests.playing import Game
from tests.systems.gurps.test_surprise import SCENE


def test_darkness_hinders_those_who_look_and_not_those_who_sneak():
    said = Game(SCENE)("surprise; sneak heroes; obvious; roll 4; tick darkness -3; done")
    assert "Ann rolls Perception at 8" in said
    assert "Bob rolls Stealth at 10" in said


def test_a_modifier_in_a_contest_is_for_the_one_who_began_it():
    said = Game(SCENE)("contest ann dx vs bob dx; tick footing -3; roll 10 vs 10")
    assert "Ann rolls DX at 11" in said
    assert "Bob rolls DX at 12" in said


def test_a_second_stun_counts_its_turns_afresh():
    game = Game(SCENE)
    game("condition ann stunned; next; roll 18; end-round")
    assert "IQ at 11" in game("next; roll 3")
    assert "IQ at 10" in game("condition ann stunned; end-round; next; roll 18")


@pytest.mark.parametrize(("damage", "due"), [(4, False), (5, True)])
def test_only_what_gets_past_dr_shakes_morale(damage, due):
    """A tenth of 20 HP is 2."""
    game = Game('system = "gurps"\n[[combatants]]\nname = "Ogre"\nst = 20\ndr = 3')
    game(f"hurt ogre {damage}")
    assert bool(game.question) == due

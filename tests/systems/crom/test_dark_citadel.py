"""The whole campaign, played by its rules with typed dice. No step is forced."""

import re

import pytest

from tests.playing import Game

TITLES = [
    "The Desert Town",
    "The Prison",
    "The Caravan",
    "Mako's Hut",
    "Before Kull's Tomb",
    "In the Tomb",
    "The Jungle",
    "The Citadel",
]


class Play(Game):
    def heroes(self):
        return [name for name, who in self["combatants"].items() if who["side"] == "heroes" and not who["out"]]

    def foes(self):
        return [name for name, who in self["combatants"].items() if who["side"] != "heroes" and not who["out"]]

    def turn(self, who, split):
        """A fresh round in which this one goes first."""
        self(f'end-round; allocate "{who}" {split}; turn "{who}"')

    def go(self, who, zone):
        self.turn(who, "4 1 1")
        if self[f"{who}.zone"] != zone:
            self(f'move "{zone}" 4; roll 6 6 6 6')
        assert self[f"{who}.zone"] == zone

    def all_go(self, zone):
        for who in self.heroes():
            self.go(who, zone)

    def find(self, who, letter, what):
        self.go(who, self["lying"][f"Marker {letter}"]["zone"])
        assert f"finds: {what}" in self(f'take {letter} 1 as "{what}"; roll 6')

    def slay(self, who, foe):
        self.go(who, self[f"{foe}.zone"])
        while not self[f"{foe}.out"]:
            self.turn(who, "0 6 0")
            self(f'attack "{foe}" 6; roll 6 6 6 6 6 6; done')

    def onward(self, title):
        assert [offer.line for offer in self.table.guide().offers() if offer.key == ">"] == ["scene"]
        self("scene")
        assert self["title"] == title


def desert_town(game, capture):
    game.find("Red Sonja", "A", "Wine")
    if capture:
        game.go("Valeria", "Market")
        for slaver in (1, 2, 3):
            game(f"turn slaver{slaver}; attack valeria 2; defend 0; roll 6 6; done")
        game.expect("Valeria.away=true, Valeria.conditions has captive")
        assert "Slaver 4" not in game["combatants"]
    game.find("Bêlit", "B", "Subotai")
    game.find("Bêlit", "C", "Wine")
    game.slay("Red Sonja", "Slaver 5")
    game.find("Red Sonja", "D", "Death Dealer")
    game("turn deathdealer; attack sonja 4; defend 0; roll 6 6 6 6; done; turn slaver9; attack sonja 1; roll 1; done")
    assert game["Red Sonja.dice"] == 2
    game.onward("The Prison")
    game.expect("Red Sonja.dice=7, Subotai.zone=Market, Death Dealer 2.zone=Street, Bêlit.items has Wine")
    assert sum(name.startswith("Slaver") for name in game.foes()) == (7 if capture else 11)


def prison(game):
    game.expect("Captain.conditions has waiting")
    game.find("Bêlit", "B", "Snake priest")
    game("end-round; turn snakepriest; cast poison 1 on belit; defend 0; roll 6; done")
    game.go("Bêlit", "Postern")
    game.go("Subotai", "Guardroom")
    game.expect("Captain.conditions lacks waiting, Bêlit.conditions has poisoned")
    game("unlock cell 1; roll 6")
    game.expect("Conan.out=false, Subotai.items has Conan's Favour, Subotai.dice=11")
    game.all_go("Postern")


def caravan(game):
    game.expect("Valeria.zone=Wagons, Valeria.away=false, Valeria.dice=10, Valeria.out=true, Conan.zone=Dunes")
    game.slay("Conan", "Caravan leader")
    game.find("Conan", "C", "Riches")
    game.go("Conan", "Wagons")
    game("free valeria 1; roll 6")
    game.go("Valeria", "Dunes")
    game.go("Conan", "Dunes")
    game.onward("Mako's Hut")
    assert game["Conan.items"] == ["Horse"]


def makos_hut(game):
    game.find("Conan", "A", "Snake crown")
    game.find("Valeria", "B", "Mako")
    game.expect("Mako.conditions has unconscious, Valeria.items has Conan's Favour, Subotai.items=[]")
    game.onward("Before Kull's Tomb")
    game.expect("Mako.conditions=[], Conan.items lacks Horse")


def before_the_tomb(game):
    game.find("Red Sonja", "A", "Ancient mail")
    game.slay("Conan", "Soldier 1")
    game.all_go("Steps")
    order = ["Conan", *(who for who in game.heroes() if who != "Conan")]
    for who, after in zip(order, [*order[1:], None], strict=True):
        game.go(who, "Tomb")
        if after:
            game(f'give crown to "{after}"')
    game.onward("In the Tomb")
    game.expect("Soldier 2.zone=Outside, Conan.zone=Entry")
    assert "Soldier 1" not in game["combatants"]


def in_the_tomb(game):
    game.turn("Conan", "4 1 1")
    assert game.refused("move outside 1").code == "no-way"
    game.find("Bêlit", "E", "Atlantean sword")
    assert len([name for name in game.foes() if name.startswith(("Skeleton", "Ghost"))]) == 12
    game.slay("Bêlit", "Ghost")
    game.go("Conan", "North niches")
    game("give sword to conan by belit")
    game.expect("Bêlit.items has Conan's Favour, Valeria.items=[]")
    game.all_go("Outside")
    for foe in [name for name in game.foes() if game[f"{name}.zone"] == "Outside"]:
        game.slay("Conan", foe)
    game("hurt mako 9")
    game.onward("The Jungle")
    assert game["Mako.dice"] == 11


def jungle(game):
    game.find("Valeria", "A", "Grey ape")
    game.find("Valeria", "B", "Fruit")
    game.find("Conan", "C", "Fruit")
    game.go("Red Sonja", "Ruins")
    assert "The lever" in game("take d 1; roll 6")
    assert game.foes() == []
    game.onward("The Citadel")
    game.expect("Red Sonja.zone=East tower, Conan.zone=Court, Thoth Amon.dice=12, Thoth Amon.max_dice=16, fear=1")


def stop_the_summoning(game):
    game.go("Conan", "South tower")
    assert "Summit" not in game["zones"]["South tower"]["adjacent"]
    game.go("Red Sonja", "Summit")
    game("free zenobia 1; roll 6")
    game.go("Conan", "Court")
    for foe in ("Thoth Amon", "High priest", "Snake priest 1", "Snake priest 2"):
        game.slay("Conan", foe)


def face_the_horror(game):
    game("allocate thoth 0 0 12; allocate high 0 0 10; turn thoth; summon 5; turn high; summon 3")
    game("turn snakepriest1; summon 1; martyr; turn snakepriest2; summon 1; martyr", *["end-round"] * 4)
    game.expect("summoning=12, fear=5")
    game("turn thoth; sacrifice 1; roll 6")
    game.expect("summoning=20, Zenobia.out=true, Elder Horror.zone=Summit")
    assert "Thoth Amon" not in game["combatants"]
    game.go("Conan", "Summit")
    game.turn("Conan", "0 12 0")
    game("attack horror 12; defend 2; roll 6 6 6 6 6 6 6 6 6 vs 6 6; done")
    assert game["Elder Horror.dice"] == 6
    game("attack horror 3; defend 0; roll 6 6 6; done")
    game("end-round; turn conan; attack horror; burn 3 of sword; commit 0; defend 0; done")
    game.expect("Elder Horror.out=true, Conan.items lacks Atlantean sword")


@pytest.mark.parametrize(
    ("capture", "ending"), [(True, stop_the_summoning), (False, stop_the_summoning), (False, face_the_horror)]
)
def test_all_eight_scenes(capture, ending):
    game = Play("dark-citadel")
    desert_town(game, capture)
    prison(game)
    game.onward("The Caravan" if capture else "Mako's Hut")
    game.expect("Bêlit.dice=10, Bêlit.conditions=[], Bêlit.items=[]")
    if capture:
        caravan(game)
    for part in (makos_hut, before_the_tomb, in_the_tomb, jungle, ending):
        part(game)
    game.onward("The Citadel")
    assert game["campaign"] == {"title": "The Dark Citadel", "over": True}
    assert game["ending"] == ("won" if ending is stop_the_summoning else "lost")
    transcript = game.table.markdown()
    chapters = [title for title in TITLES if capture or title != "The Caravan"]
    assert re.findall("^##? (.*)", transcript, re.MULTILINE) == ["The Dark Citadel", *chapters]
    assert transcript.count("### Who stands") == len(chapters)
    assert "could not be run" not in transcript


@pytest.mark.parametrize(
    "name", ["desert-town", "prison", "caravan", "makos-hut", "before-the-tomb", "in-the-tomb", "jungle", "citadel"]
)
def test_each_scene_can_be_played_alone(name):
    game = Game(f"dark-citadel/{name}")
    game("next")
    assert game["turn"]
    assert "could not be run" not in game.table.markdown()


def test_only_a_missile_lets_anyone_shoot():
    game = Game("dark-citadel/citadel")
    game("turn belit")
    assert "nothing to shoot with" in game.refused("shoot thoth 5").message
    assert "Bêlit shoots at Thoth Amon" in game("grant belit bow; shoot thoth 5")


def test_a_capture_in_the_prison_leads_to_the_caravan():
    game = Game("dark-citadel")
    game("scene; place sonja street; hurt sonja 8; turn slaver1; attack sonja 2; defend 0; roll 3 3; done")
    game("release conan; scene")
    game.expect("title=The Caravan, Red Sonja.zone=Wagons")


def test_each_hero_has_one_partial_heal_on_entering_the_tomb():
    game = Game("dark-citadel")
    game("scene 5; grant valeria snake crown; place valeria steps; hurt valeria 7; hurt sonja 7")
    game("allocate valeria 1 2 0; turn valeria; move tomb 1; roll 6")
    game.expect("Valeria.dice=8, Red Sonja.dice=3")
    game("scene")
    game.expect("Valeria.dice=8, Red Sonja.dice=8")


def test_only_a_hero_finds_the_lever():
    game = Play("dark-citadel/jungle")
    for letter, what in zip("ABC", ("Grey ape", "Fruit", "Fruit"), strict=True):
        game.find("Conan", letter, what)
    game("end-round; turn ogre2")
    assert "Only a hero" in game.refused("take d 1").message


def test_makos_hut_burns_whoever_is_in_it():
    game = Game("dark-citadel/makos-hut")
    game("place conan hut; end-round")
    game.expect("Conan.dice=11, High priest.dice=10")


def test_thoth_amons_missing_dice_are_magic_and_he_chants_again_with_them():
    game = Game("dark-citadel/citadel")
    game.expect("Thoth Amon.dice=12, Thoth Amon.magic=4")
    game("split; turn thoth; summon 3; end-round; split; end-round; split; turn thoth; summon 1")
    game.expect("summoning=4, Thoth Amon.dice=6")


def test_all_the_followers_flee_from_the_horror_which_reaches_the_tower_tops():
    game = Play("dark-citadel/citadel")
    game("place valeria east; remove zenobia; summoning +20")
    assert game.foes() == ["Elder Horror"]
    game("end-round; turn horror; rampage 3; defend 0; roll 2 2 2; done")
    assert game["Valeria.dice"] == 8


def onward(game):
    return game.table.guide().prompt("scene").choices[0]


def test_the_heroes_are_warned_who_will_follow_but_not_of_the_hidden():
    game = Game("dark-citadel")
    game("hurt slaver1 9; hurt slaver2 9; hurt valeria 10; hide deathdealer")
    assert "If the heroes leave now, Slaver ×10 will follow." in game("conclude")
    assert onward(game).detail == (
        "Valeria is dead. Slaver ×10 and Death Dealer will follow. Then: heroes heal partial."
    )


def test_leaving_the_tomb_says_whether_the_full_heal_is_missed():
    game = Game("dark-citadel")
    game("scene 5; each soldier remove; scene")
    assert onward(game).detail.startswith("Missed unless no Death Dealer is standing: heroes heal full.")
    game("each foes remove")
    assert onward(game).detail == "Then: heroes heal full, heroes lift poisoned."


def test_with_no_hero_standing_the_campaign_is_lost_and_the_prison_never_opens():
    game = Game("dark-citadel")
    assert "The heroes have lost." in game("each heroes hurt 10")
    assert (onward(game).label, onward(game).detail) == ("End The Dark Citadel", "The heroes have lost.")
    assert "Here ends The Dark Citadel. The heroes have lost." in game(onward(game).line)
    game.expect("title=The Desert Town, ending=lost")
    assert game.seat("Ann")["ending"] == "lost"


def test_the_gm_can_take_an_ending_back():
    game = Game("dark-citadel")
    game("each heroes hurt 10; ending undecided")
    assert game.refused("ending undecided").code == "no-change"
    assert onward(game).detail.startswith("No hero is standing.")
    game("set valeria dice 1; scene")
    game.expect("title=The Prison, Valeria.dice=6")


def test_slaying_the_horror_wins_while_the_queen_lives():
    game = Game("dark-citadel/citadel")
    game("summoning +20; hurt horror 20")
    assert game["ending"] == "won"


def test_the_raid_can_be_lost_to_the_clock():
    game = Play("snake-cult-raid")
    game("allocate high 0 0 10; turn high; summon 3; turn snakepriest; summon 1; martyr; end-round; turn high")
    game("sacrifice 1; roll 6")
    game.expect("summoning=8, Son of Set.zone=Altar")
    game.slay("Conan", "High priest")
    assert "Burning oil" in game["cards"]
    assert "Son of Set attacks" in game("end-round; turn son of set; rampage 1")


@pytest.mark.parametrize("queen", ["lift zenobia captive", "note She is still bound."])
def test_the_queen_alone_cannot_fight_on(queen):
    game = Game("dark-citadel/citadel")
    game(queen, "summoning +20; hurt belit 10; hurt sonja 10; hurt valeria 10")
    game.expect("fighting_heroes=1")
    assert "The heroes have lost." in game("hurt conan 12")


def test_a_won_citadel_stays_won_when_the_last_hero_falls():
    game = Game("dark-citadel/citadel")
    game("summoning +20; hurt horror 20; hurt belit 10; hurt sonja 10; hurt valeria 10; hurt conan 12")
    assert game["ending"] == "won"


def test_conan_in_his_cell_does_not_keep_the_prison_from_being_lost():
    game = Game("dark-citadel/prison")
    assert "The heroes have lost." in game("hurt belit 10; hurt sonja 10; hurt valeria 10")

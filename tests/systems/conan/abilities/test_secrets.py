"""A foe's abilities are secret from players until one is used, and a player takes only their own."""

import pytest

from tests.systems.conan.abilities.bearers import FOES_TURN, HIT, having, offered, offers
from tests.systems.conan.arena import arena, difficulty

SECRETS = (
    {"name": "Xa", "on": "attacked", "with": "ranged", "difficulty": 1},
    {"name": "Xb", "on": "attacked", "text": "Xwords."},
    {"name": "Xc", "on": "hit", "cost": "1 doom", "armor": 2},
    {"name": "Xd", "harm_at": 7},
    {"name": "Xe", "on": "turn", "doom": 1},
    {"name": "Xf", "on": "parried", "cost": "1 doom", "then": "attack"},
    {"name": "Xg", "reroll": 1},
    {"name": "Xh", "on": "defend", "skills": "parry", "instead": "lore"},
    {"name": "Xi", "immune": "disarm"},
    {"name": "Xj", "on": "turn-start", "text": "Xwords."},
    {"name": "Xk", "on": "melee", "text": "Xwords."},
)
OWN = ("Agile", "Pugilist", "No Mercy", {"name": "Dodge", "on": "hit", "cost": "1 doom", "armor": 1})
SCRIPT = (
    "turn hero; attack foe; roll 5 15; damage 5 3 3 3; done; force attack foe; defend; roll 15 15 vs 5 15; done; "
    f"{FOES_TURN}; attack hero; roll 5 15; damage 1 1 1 1; done"
).split("; ")


def all_that_is_seen(player):
    table = player.table
    table.refresh()
    guide = table.guide()
    probes = ("ability x", "ability xa", "ability agile for foe", "ability agile for other", "defend with lore")
    return (
        *(guide.question(), guide.odds(), guide.offers(), guide.commands(), guide.prompt("ability")),
        *(guide.complete(line) for line in ("ability ", "ability x", "defend with ")),
        *(player.refused(line).message for line in probes),
        *(table.board(), table.sheet(player["Foe.id"]), table.markdown()),
    )


def test_a_player_sees_the_same_whether_or_not_a_foe_has_unused_abilities():
    plain, gifted = (arena(hero=having(*OWN), foe=having(*secrets)) for secrets in ((), SECRETS))
    players = [game.seat("Ann", "Hero") for game in (plain, gifted)]
    for line in SCRIPT:
        plain(line), gifted(line)
        for one, other in zip(*map(all_that_is_seen, players), strict=True):
            assert one == other, line
    assert gifted.table.markdown(players=True) == plain.table.markdown(players=True)
    assert "Xwords" in gifted.table.markdown()


@pytest.mark.parametrize(
    ("script", "name"),
    [
        ("turn hero; attack foe with bow; roll 0s; done", "Xa"),
        (f"{HIT}; damage 1 1 1 1; ability xc; done", "Xc"),
        (f"{HIT}; damage 2 2 2 3; done", "Xd"),
        (f"{FOES_TURN}; ability xe", "Xe"),
    ],
)
def test_one_that_is_used_is_named_to_players_and_no_other(script, name):
    game = arena(foe=having(*SECRETS))
    game(script)
    told = game.table.markdown(players=True)
    assert [each["name"] for each in SECRETS if each["name"] in told] == [name]


def test_a_players_odds_count_what_changes_their_own_test():
    player = arena(foe=having({"name": "Blur", "on": "attacked", "difficulty": 1})).seat("Ann", "Hero")
    player("turn hero; attack foe")
    # Two successes: a die at or under Focus, or two between 3 and 10.
    assert (difficulty(player), player.table.guide().odds()[0][:8]) == (2, "Pass 35%")


def test_a_hidden_foes_abilities_give_nothing_away():
    lurker = having("Dread Creature 2", "Fast Recovery", hidden=True, now={"vigor": 3})
    game = arena(foe=lurker)
    game(FOES_TURN)
    told = game.table.markdown(players=True)
    assert not any(word in told for word in ("Foe", "Dread", "Recovery", "recovers"))
    assert (game["doom"], game["Foe.vigor"]) == (10, 4)


def test_a_player_takes_only_their_own():
    game = arena(hero=having("Agile"), ally=having("Agile", "Hardy"), foe=having("Hardy"))
    ann, bob = game.seat("Ann", "Hero"), game.seat("Bob", "Ally")
    game("test ally acrobatics; roll 15 16")
    assert (offered(ann), offered(bob)) == (False, True)
    assert ann.refused("ability agile for ally").code == "not-yours"
    assert ann.refused("ability agile").code == "not-now"
    assert "Foe" not in ann.refused("ability hardy").message
    assert ann.refused("force ability agile").code == "not-yours"
    assert "Ally uses Agile" in bob("ability agile 16 to 1")


def test_a_foes_reroll_is_not_shown_to_a_player_who_has_the_same_ability():
    game = arena(hero=having("Agile"), foe=having("Agile"))
    game("test hero acrobatics; oppose foe acrobatics; roll 15 16 vs 17 18")
    assert [choice.detail for choice in offers(game.seat("Ann", "Hero"))] == ["reroll the 16"]
    game(f"{offers(game)[1].line} to 1")
    assert "Foe wins" in game("done")


def test_the_target_of_a_foes_blow_is_offered_their_own_ward():
    game = arena(hero=having("Impervious"))
    player = game.seat("Ann", "Hero")
    game(FOES_TURN, "attack hero; roll 1s; damage 2 2 2 2")
    player.table.submit(offers(player)[0].line)
    game("done")
    game.expect("Hero.wounds=0, Hero.fortune=2")


def test_a_players_roll_waits_while_the_gm_has_an_ability_to_consider():
    game = arena(foe=having({"name": "Blur", "on": "attacked", "difficulty": 1, "optional": True}, tier="minion"))
    game.seat("Ann", "Hero")("turn hero; attack foe; roll 5 15")
    assert "Hero misses Foe" in game("ability blur; done")

from tests.playing import Game


def press_enter(game, most=150):
    """Until the rules have nothing more to put forward."""
    for _ in range(most):
        guide = game.table.guide()
        choice = game.question.default if game.question else next((one for one in guide.offers() if not one.key), None)
        if choice is None:
            return
        while choice.asks and (prompt := guide.prompt(choice.line)):
            choice = prompt.choices[0]
        assert "could not be run" not in game(choice.line)


def test_enter_alone_crosses_the_desert():
    game = Game("desert-crossing")
    game("set brenna survival 16/4")
    press_enter(game)
    assert game["Crossing.done"]
    assert "could not" not in game(
        "hurt odo 2 fatigue; progress dig 3", *(f"table day 1 1 plus {n}" for n in range(11))
    )
    assert game["Odo.fatigue"] == 0


def test_enter_alone_runs_the_night_chase():
    game = Game("night-chase")
    game("set ishkel stealth 19/10")
    press_enter(game)
    assert game["Dyers' Quarter.done"]


def test_enter_alone_searches_the_village():
    game = Game("empty-village")
    clues = game["clues"].values()
    assert len(clues) >= 9
    assert {clue["kind"] for clue in clues} == {"key", "costly", "informative", "red-herring"}
    press_enter(game)
    assert {clue["status"] for clue in game["clues"].values()} <= {"understood", "puzzling", "missed"}
    assert "Sleepers freeze" in game("reveal king")


def test_all_that_follows_from_the_villages_clues_can_be_run():
    game = Game("empty-village")
    said = game(
        *(f'clue "{name}" understood' for name in game["clues"]), "momentum 3; learn-more name; learn-more bare"
    )
    assert "could not" not in said
    assert "Sleepers freeze: 7 rounds" in game("reveal king")


def test_the_door_of_runes_opens_or_locks():
    game = Game("door-of-runes")
    assert "could not" not in game(*["end-round"] * 5)
    assert game["Runes.failed"]
    assert {"Bones 5", "Tomb gnawer"} <= set(game["combatants"])
    game = Game("door-of-runes")
    game("progress runes 8")
    assert (game["timers"]["Sand"]["done"], game["zones"]["Vault"]["adjacent"]) == (True, ["Door"])

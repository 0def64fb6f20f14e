"""The parties that would come to a later scene of a campaign, found by playing the scenes before it."""

from collections.abc import Iterator
from itertools import cycle, islice

from encounter_tui import systems
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.dice.faces import StreamDice
from encounter_tui.engine.preparing.tactics import Tactics
from encounter_tui.engine.state import State
from encounter_tui.engine.step import Step
from encounter_tui.prep.simulation.worker import tactics_for
from encounter_tui.procedures import campaigns
from encounter_tui.procedures.campaigns import Campaign
from encounter_tui.store.encounters import FileShelf

PARTIES = 30
_TRIES = 10
"""How many fights a party may have, on average, to win a scene."""


def _at(state: State) -> int:
    return state.part(Campaign).at


def _onward(tactics: Tactics, parties: list[State], seed: str, *, begun: bool) -> Iterator[State]:
    """The winners of many fights, each as the next scene opens. A strong party wins more, and so comes oftener."""
    system, shelf = systems.load(parties[0].system), FileShelf(parties[0].system)
    for number, party in enumerate(islice(cycle(parties), _TRIES * len(parties))):
        dice = StreamDice(f"{seed}/{number}")
        if end := tactics.won(party, dice, shelf, begun=begun):
            step = Step(system, end, dice, shelf=shelf, unread=True)
            campaigns.scene(step)
            step.catch_up()
            if step.state.part(Campaign).running:
                yield tactics.staged(step.state)


def reaching(scene: State, number: int, seed: int, *, begun: bool, parties: int = PARTIES) -> list[State]:
    """That scene of the campaign, counted from 1, as it has just opened for each of the parties that come to it."""
    campaign, tactics = scene.part(Campaign), tactics_for(scene)
    if not campaign.running:
        raise Refusal("not-now", f"{scene.title} is no campaign under way, so it has no scene {number}.")
    if not campaign.at + 1 < number <= len(campaign.scenes):
        now = f"has scenes 1 to {len(campaign.scenes)}, and stands at scene {campaign.at + 1}"
        raise Refusal("out-of-range", f"{campaign.title} {now}. Name that one or a later one.")
    every = [tactics.staged(scene)] * parties
    for at in range(campaign.at, number - 1):
        if here := [party for party in every if _at(party) == at]:
            winners = _onward(tactics, here, f"{seed}/scene {at}", begun=begun or at > campaign.at)
            every = [*(party for party in every if _at(party) != at), *islice(winners, len(here))]
    if arrived := [party for party in every if _at(party) == number - 1]:
        return arrived
    why = "each passed it over" if every else "none got so far"
    raise Refusal(
        "one-sided", f"Of {parties} parties, {why}: {campaign.scenes[number - 1].title}. Simulate its own file."
    )

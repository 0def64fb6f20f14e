"""One process's share of the fights: a job on standard input, and a line of JSON out for each fight.

It ends when nobody reads those lines, so it cannot outlive whoever started it.
"""

import sys
from collections.abc import Iterator

import msgspec

from encounter_tui import machine, systems
from encounter_tui.engine.base.records import Record
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.dice.faces import StreamDice
from encounter_tui.engine.edges.plain import Plain, from_plain
from encounter_tui.engine.preparing.tactics import Outcome, Tactics
from encounter_tui.engine.state import State
from encounter_tui.engine.text import for_gm, listed
from encounter_tui.store import crashes
from encounter_tui.store.encounters import FileShelf


class Job(Record):
    scenes: tuple[Plain, ...]
    """The fights start from each of these in turn."""
    begun: bool
    seed: int
    fights: int
    first: int = 0
    stride: int = 1
    gentle: bool = False
    """It gives way to the screen."""


def tactics_for(scene: State) -> Tactics:
    system = systems.load(scene.system)
    if tactics := system.tactics():
        return tactics
    covered = listed(game.title for game in map(systems.load, systems.NAMES) if game.tactics())
    raise Refusal("not-covered", f"Simulation covers {covered} alone, and {scene.title} is for {system.title}.")


def outcomes(job: Job) -> Iterator[Outcome]:
    """Each fight's dice follow from the seed and its number alone, whichever process plays it."""
    systems.load(job.scenes[0]["system"])  # its records must be known before a scene is read
    scenes = [from_plain(scene) for scene in job.scenes]
    tactics, shelf = tactics_for(scenes[0]), FileShelf(scenes[0].system)
    for number in range(job.first, job.fights, job.stride):
        yield tactics.play(scenes[number % len(scenes)], StreamDice(f"{job.seed}/{number}"), shelf, begun=job.begun)


def _replies(job: Job) -> Iterator[Outcome | str]:
    try:
        yield from outcomes(job)
    except Refusal as refusal:
        yield for_gm(refusal.message)
    except Exception as error:
        yield crashes.report(error)


def main() -> None:
    job = msgspec.json.decode(sys.stdin.buffer.read(), type=Job)
    if job.gentle:
        machine.give_way()
    for reply in _replies(job):
        sys.stdout.buffer.write(msgspec.json.encode(reply) + b"\n")
        sys.stdout.buffer.flush()

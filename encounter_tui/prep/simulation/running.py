"""Sharing the fights out among the cores, and adding them up in order."""

import os
import subprocess
import sys
from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from threading import Lock, Thread
from typing import IO

import msgspec

from encounter_tui import machine, systems
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.edges.plain import to_plain
from encounter_tui.engine.preparing.tactics import Outcome
from encounter_tui.engine.state import State
from encounter_tui.prep.simulation import worker
from encounter_tui.prep.simulation.reaching import reaching
from encounter_tui.prep.simulation.tally import Tally
from encounter_tui.prep.simulation.worker import Job, tactics_for
from encounter_tui.procedures.campaigns import Campaign

FIGHTS = 2000
_LEAST_SHARE = 50
"""Fewer fights than this do not repay starting a process."""
_REPLY = msgspec.json.Decoder(Outcome | str)


def covers(scene: State) -> bool:
    return systems.load(scene.system).tactics() is not None


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Simulation:
    def __init__(
        self, scene: State, fights: int = FIGHTS, seed: int = 0, *, begun: bool = False, later: int | None = None
    ) -> None:
        """`begun` is for a scene from a save, which is played on from where it stands.

        `later` is the number of a campaign's scene, which is fought by the parties that would come to it.
        """
        tactics = tactics_for(scene)
        if later is None or (scene.part(Campaign).running and later == scene.part(Campaign).at + 1):
            starts = [tactics.staged(scene)]
        else:
            starts, begun = reaching(scene, later, seed, begun=begun), True
            scene = max(starts, key=lambda start: sum(who.hero for who in start.able()))
        self.tally = Tally(tactics, scene, seed, fights)
        self._job = Job(scenes=tuple(map(to_plain, starts)), begun=begun, seed=seed, fights=fights)

    def outcomes(self, processes: int | None = None, *, gentle: bool = False) -> Generator[Outcome, None, None]:
        """Every fight in order, so that a run cut short is a shorter run. A `gentle` one leaves this process free."""
        job = self._job
        processes = min(job.fights, processes or max(1, min(cores(), job.fights // _LEAST_SHARE)))
        if processes == 1 and not gentle:
            yield from worker.outcomes(job)
            return
        with ExitStack() as stack:
            pipes: list[IO[bytes]] = []
            for number in range(job.fights):
                # A screen's first figure waits for one process to start, however many will share the rest.
                if wanted := range(len(pipes), 1 if gentle and not number else processes):
                    started = [stack.enter_context(_worker()) for _ in wanted]
                    for first, (orders, replies) in zip(wanted, started, strict=True):
                        with suppress(OSError), orders:  # it has ended, which its reply will show
                            orders.write(msgspec.json.encode(job.but(first=first, stride=processes, gentle=gentle)))
                        pipes.append(replies)
                line = pipes[number % processes].readline()
                reply = _REPLY.decode(line) if line.endswith(b"\n") else "A process of the simulation was stopped."
                if isinstance(reply, str):
                    raise Refusal("simulation-failed", reply)
                yield reply

    def run(self, processes: int | None = None) -> Tally:
        for outcome in self.outcomes(processes):
            self.tally.add(outcome)
        return self.tally


@contextmanager
def _worker() -> Iterator[tuple[IO[bytes], IO[bytes]]]:
    # Not multiprocessing, whose helpers need a real standard error, which the app's screen takes away.
    with subprocess.Popen(
        [sys.executable, "-P", "-c", f"from {worker.__name__} import main; main()"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        **machine.apart(),
    ) as process:
        assert process.stdin and process.stdout
        try:
            yield process.stdin, process.stdout
        finally:
            process.kill()


class Background:
    """A simulation for a screen to poll. Its `tally` changes only in `poll`."""

    def __init__(self, scene: State, fights: int = FIGHTS, seed: int = 0) -> None:
        self._simulation = Simulation(scene, fights, seed)
        self.tally = self._simulation.tally
        self.done = False
        self.problem = ""
        self._lock = Lock()
        self._arrived: list[Outcome] = []
        self._stopped = False
        self._thread = Thread(target=self._gather, daemon=True)
        self._thread.start()

    def _gather(self) -> None:
        try:
            with closing(self._simulation.outcomes(gentle=True)) as outcomes:
                for outcome in outcomes:
                    if self._stopped:
                        return
                    with self._lock:
                        self._arrived.append(outcome)
        except Refusal as refusal:
            self.problem = refusal.message
        except OSError as error:
            self.problem = f"The simulation could not start: {error.strerror or error}."

    def poll(self) -> bool:
        """Takes in the fights played since the last poll, and says whether there is news. It never waits."""
        if self.done:
            return False
        ended = not self._thread.is_alive()
        with self._lock:
            arrived, self._arrived = self._arrived, []
        for outcome in arrived:
            self.tally.add(outcome)
        self.done = ended
        return ended or bool(arrived)

    def stop(self) -> None:
        self._stopped = self.done = True

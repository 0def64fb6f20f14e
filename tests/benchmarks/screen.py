"""The real app in a pty at 120x40, beside a bare Textual app: python -m tests.benchmarks.screen

The two take turns, so that both meet the same load. docs/speed.md has the method.
"""

import argparse
import os
import select
import shutil
import subprocess
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from encounter_tui.store.save import Save
from encounter_tui.table.table import Table
from tests.benchmarks import fights
from tests.ui.terminal import Pty

SIZE = (120, 40)
LONG, MANY_SAVES = 10_000, 200
PLAYED = {"small": "new", "gifted": "gifted", "long": "long", "large": "large"}
"""Each fight's save. In the last two the transcript has filled its pane, and scrolls."""
ASKS_FOR_FRAMES, HAS_FRAMES, FRAME_END = b"\x1b[?2026$p", b"\x1b[?2026;2$y", b"\x1b[?2026l"


class Timed(Pty):
    """A terminal with synchronized output, so that each paint says where it ends. It draws nothing."""

    answer, taking_back = b"m/", "\x7f"

    def __init__(self, *arguments):
        started = time.perf_counter()
        super().__init__(*arguments, size=SIZE, COLORTERM="truecolor")
        opening = self.wait_for(b"Transcript")
        self.first_paint = time.perf_counter() - started
        self.send("/")
        opening += self.wait_for(self.answer)
        self.first_key = time.perf_counter() - started
        if ASKS_FOR_FRAMES not in opening:
            self.wait_for(ASKS_FOR_FRAMES)
        self.send(HAS_FRAMES)
        self.send(self.taking_back)

    def wait_for(self, sign):
        data = b""
        while sign not in data:
            assert select.select([self.master], [], [], 30)[0], f"{sign} never came after {data[-300:]}"
            data += os.read(self.master, 65536)
        return data

    def drain(self, seconds):
        data = b""
        while select.select([self.master], [], [], seconds)[0]:
            data += os.read(self.master, 65536)
        return data

    def press(self, key):
        """The seconds until the key's paint has ended, and the bytes sent until all is quiet, odds included."""
        started = time.perf_counter()
        self.send(key)
        data = self.wait_for(FRAME_END)
        return time.perf_counter() - started, len(data + self.drain(0.15))

    def megabytes(self):
        return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self.process.pid)])) * 1024 / 1e6


class Game(Timed):
    answer, taking_back = b"earlier", "\x1b"

    def __init__(self, save, *options):
        self.save = save
        super().__init__("-m", "encounter_tui", "play", save, *options)

    def rush(self, commands):
        """Plays that many commands by keys, as fast as they are answered. Returns the most megabytes seen meanwhile."""
        save, most = Save.open(self.save), 0
        goal = save.head + commands
        while save.head < goal:
            # While an action is open, a letter could land in a list, such as a Complication's.
            for key in "\r" if save.plain["stack"] else "na\r":
                self.send(key)
                select.select([self.master], [], [], 0.05)  # a spare Enter may change nothing
                self.drain(0.001)
            save.catch_up()
            most = max(most, self.megabytes())
        save.close()
        return most

    def turn(self):
        """Plays one turn by keys. Yields the time and bytes of each key that ran a command."""
        table = Table(Save.open(self.save))
        keys = ["n", "a"]
        while keys:
            figures = self.press(key := keys.pop(0))
            if ran := table.refresh():
                yield figures
            assert ran or key != "n", "the turn was refused"
            if key != "n" and (table.state.stack or not ran):
                keys.append("\r")
        table.close()


def bare():
    return Timed(Path(__file__).with_name("bare.py"))


def report(what, figure, target, met):
    print(f"{what:<44}{figure:<42}{target:<12}{'' if not target else 'met' if met else 'MISSED'}", flush=True)


def compare(what, ours, theirs, target):
    ours, theirs = median(ours), median(theirs)
    figure = f"{ours * 1e3:.1f} / {theirs * 1e3:.1f} ms = {ours / theirs:.2f}"
    report(what, figure, f"{target or ''}", target and ours <= target * theirs)


def opening(saves, runs):
    starts = (bare, lambda: Game("skirmish", "--new"), lambda: Game(saves["new"]), lambda: Game(saves["long"]))
    paints, answers = [[] for _ in starts], [[] for _ in starts]
    for run in range(runs + 1):
        for start, paint, answer in zip(starts, paints, answers, strict=True):
            with start() as app:
                if run:  # the first fills the caches
                    paint.append(app.first_paint)
                    answer.append(app.first_key)
    compare("first paint, from a save / bare", paints[2], paints[0], 1.2)
    compare("first paint, from a file / bare", paints[1], paints[0], 1.3)
    compare("first key answered, from a save / bare", answers[2], answers[0], 1.45)
    compare("first key answered, from a file / bare", answers[1], answers[0], 1.45)
    compare("opening 10,000 commands / a new game", paints[3], paints[2], 1.25)


def home(saves, runs):
    def first_paint(folder):
        started = time.perf_counter()
        with Pty("-m", "encounter_tui", size=SIZE, XDG_DATA_HOME=str(folder)) as app:
            Timed.wait_for(app, b"Resume")
            return time.perf_counter() - started

    homes = [saves["new"].with_name(f"home-{games}") for games in (1, MANY_SAVES)]
    for folder, games in zip(homes, (1, MANY_SAVES), strict=True):
        (folder / "encounter" / "saves").mkdir(parents=True)
        for number in range(games):
            shutil.copy(saves["new"], folder / "encounter" / "saves" / f"game-{number}.save")
    one, many = zip(*[[*map(first_paint, homes)] for _ in range(runs + 1)][1:], strict=True)
    compare(f"home screen, {MANY_SAVES} saves / one", many, one, 1.1)


def keys(saves, turns):
    with ExitStack() as stack:
        echo = stack.enter_context(bare())
        apps = {name: stack.enter_context(Game(saves[save])) for name, save in PLAYED.items()}
        echoes, played = [], {name: [] for name in apps}
        for app in (echo, *apps.values()):
            app.drain(1)
        for _ in range(turns):
            echoes += [echo.press(key)[0] for key in "abc\x7f\x7f\x7f"]
            for name, app in apps.items():
                played[name] += app.turn()
        smalls, gifteds, larges = played["small"], played["gifted"], played["large"]
        compare("key to paint / bare app's echo", [each[0] for each in smalls], echoes, 3)
        compare("the same, with ten abilities a hero", [each[0] for each in gifteds], echoes, 3)
        compare("without them, large fight / small", [each[0] for each in larges], [each[0] for each in smalls], 2)
        for name, figures in played.items():
            sizes = [size for _, size in figures]
            figure = f"median {median(sizes):.0f}, most {max(sizes)}, of {len(sizes)}"
            report(f"bytes a command, {name} fight", figure, "2500; 8000", median(sizes) <= 2500 and max(sizes) <= 8000)
        idle = len(apps["small"].drain(3) + apps["large"].drain(3))
        report("bytes while idle", str(idle), "0", not idle)
        for name, app in apps.items():
            figure = f"{app.megabytes():.1f} MB (bare app {echo.megabytes():.1f})"
            report(f"memory, {name} fight", figure, "55", app.megabytes() <= 55)


def growth(saves, commands):
    """The first tenth fills every cache. The transcript is on disk, so nothing should grow after that."""
    with Game(saves["growing"]) as app:
        app.drain(1)
        marks = []
        for more in (commands // 10, commands):
            app.rush(more)
            marks.append(app.megabytes())
    figure = f"{marks[0]:.1f} to {marks[1]:.1f} MB"
    report(f"memory over {commands:,} more commands", figure, "+3 (cache)", marks[1] - marks[0] <= 3)


def memory(saves, commands):
    """Long enough for everyone to have had a turn, and for every cache to fill."""
    for name, what in (("large", "large fight"), ("large-gifted", "with ten abilities")):
        with Game(saves[name]) as app:
            app.drain(1)
            most = app.rush(commands)
            figure = f"{app.megabytes():.1f} MB at the end, {most:.1f} at most"
        report(f"memory, {commands:,} commands, {what}", figure, "55", most <= 55)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help="any of: opening home keys memory growth (all, by default)")
    parser.add_argument("--runs", type=int, default=9, help="starts of each app, and turns played in each")
    parser.add_argument("--keep", type=Path, help="a folder for the long games, so that they are played only once")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update({f"XDG_{kind}_HOME": scratch for kind in ("CONFIG", "DATA", "STATE")})
        kept = options.keep or Path(scratch) / "kept"
        kept.mkdir(parents=True, exist_ok=True)
        # An installed app has its bytecode, as Textual does.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = str(kept.resolve() / "bytecode")
        saves = {}
        games = {"new": (fights.SMALL, 0), "growing": (fights.SMALL, 0), "gifted": (fights.GIFTED, 0)}
        long = {"long": fights.SMALL, "large": fights.LARGE, "large-gifted": fights.LARGE_GIFTED}
        for name, game in (games | {name: (text, LONG) for name, text in long.items()}).items():
            if not (kept / f"{name}.save").exists():
                fights.played(*game, kept / f"{name}.save")
            saves[name] = Path(shutil.copy(kept / f"{name}.save", scratch))
        # Compiling would count towards the memory of whichever app came first.
        with bare(), Game(shutil.copy(saves["gifted"], Path(scratch) / "warming.save")) as app:
            app.rush(100)
        timed = ((part, options.runs) for part in (opening, home, keys))
        for part, size in (*timed, (memory, LONG // 5), (growth, LONG)):
            if part.__name__ in options.parts or not options.parts:
                part(saves, size)


if __name__ == "__main__":
    main()

"""Eight seats over SSH on loopback: how soon a move is on every screen, and what a seat costs. Linux only.

python -m tests.benchmarks.seats
"""

import os
import re
import select
import sys
import tempfile
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter, sleep

from tests.playing import CASES
from tests.ssh.serving import Served

MOVES, IDLE_SECONDS = 60, 20
SEATS = {"gm": "gm", **dict.fromkeys(("p1", "p2", "p3", "p4", "p5"), "player"), "s1": "spectator", "s2": "spectator"}


def arrivals(screens, seconds):
    """What each screen is sent, with when, until all have been quiet that long. Emulating it waits till after."""
    found = {screen.master: [] for screen in screens}
    while ready := select.select(list(found), [], [], seconds)[0]:
        for master in ready:
            found[master].append((perf_counter(), os.read(master, 65536)))
    return list(found.values())


def shown_at(screen, chunks, text):
    shown = None
    for time, data in chunks:
        screen.feed(data)
        shown = shown or (time if text in screen.screen else None)
    assert shown, f"{text!r} never came:\n{screen.screen}"
    return shown


def move(screens, number):
    """Seconds from the mover's Enter until each screen shows the move. The GM is the first."""
    screens[0].send(f":doom {100 + number}")
    for screen, chunks in zip(screens, arrivals(screens, 0.15), strict=True):
        screen.feed(b"".join(data for _, data in chunks))
    sleep(number * 0.0173 % 0.05)  # at every phase of the seats' polling
    start = perf_counter()
    screens[0].send("\r")
    sent = arrivals(screens, 0.4)
    return [shown_at(*pair, f"Doom {100 + number}") - start for pair in zip(screens, sent, strict=True)]


def megabytes(pid, file, field):
    return int(re.search(rf"^{field}:\s+(\d+)", Path(f"/proc/{pid}/{file}").read_text(), re.M)[1]) * 1024 / 1e6


def cpu_seconds(pid):
    return sum(int((task / "schedstat").read_text().split()[0]) for task in Path(f"/proc/{pid}/task").iterdir()) / 1e9


def measure(served):
    for name, role in SEATS.items():
        served.book(name, *(["Amra"] if role == "player" else []), role=role)
    served.start(CASES / "well.toml")
    for line in (
        "turn Amra",
        "move Yard",
        "attack Captain",
    ):  # an open question is the most that a seat has to work out
        served.table().submit(line)
    screens = [served.join("gm", size=(120, 40))]
    alone = median(move(screens, number)[0] for number in range(MOVES, MOVES + MOVES // 3))
    screens += [served.join(name, size=(120, 40)) for name in list(SEATS)[1:]]
    sleep(1)  # for the GM's header to list them
    for screen in screens:
        screen.read(0.05)
    times = [move(screens, number) for number in range(MOVES)]
    own, last = median(each[0] for each in times), median(map(max, times))
    ratios = [max(each) / each[0] for each in times]
    print(f"move    own screen {own * 1000:.0f} ms, last of {len(screens)} {last * 1000:.0f} ms (medians of {MOVES})")
    print(f"        ratio: median {median(ratios):.1f}, 95th percentile {quantiles(ratios, n=20)[-1]:.1f} (limit 5)")
    print(f"        with the mover alone at the table {alone * 1000:.0f} ms, and so a ratio of {last / alone:.1f}")

    seats, server = served.seat_processes(), served.process.pid
    peak = max(megabytes(pid, "status", "VmHWM") for pid in seats)
    shared = max(megabytes(pid, "smaps_rollup", "Pss") for pid in seats)
    print(f"memory  largest seat {peak:.0f} MB peak resident (limit 60), {shared:.0f} MB proportional")
    print(f"        server {megabytes(server, 'status', 'VmHWM'):.0f} MB")

    before, start = [cpu_seconds(pid) for pid in (server, *seats)], perf_counter()
    talking = select.select([screen.master for screen in screens], [], [], IDLE_SECONDS)[0]
    spent = perf_counter() - start
    shares = [(cpu_seconds(pid) - was) / spent for pid, was in zip((server, *seats), before, strict=True)]
    print(f"idle    {len(talking)} seats sent anything in {spent:.0f} s (limit 0)")
    print(f"        busiest seat {max(shares[1:]):.2%} of a core (limit 1%), server {shares[0]:.2%}")
    return quantiles(ratios, n=20)[-1] <= 5 and peak < 60 and not talking and max(shares[1:]) < 0.01


if __name__ == "__main__":
    print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f} at the start")
    with tempfile.TemporaryDirectory() as folder, Served(Path(folder)) as served:
        os.environ.update({f"XDG_{kind}_HOME": folder for kind in ("CONFIG", "DATA", "STATE")})
        sys.exit(not measure(served))

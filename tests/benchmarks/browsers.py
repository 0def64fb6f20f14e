"""Twelve browser seats on loopback: how soon a move reaches the last, and what they cost. Linux only.

python -m tests.benchmarks.browsers

Each seat reads the page's stream of views and draws nothing, since a phone does that on its own processor.
"""

import os
import select
import sys
import tempfile
from statistics import median, quantiles
from time import perf_counter, sleep

from encounter_tui.web import files
from tests.benchmarks.screen import FRAME_END, Game, report
from tests.benchmarks.seats import megabytes
from tests.web.serving import Served

MOVES, PLAYERS, SPECTATORS = 60, 10, 2
HEROES = ("Brenna", "Ishkel", "Odo")


def first_load(client, link):
    """Bytes with their headers, from the link to the first view, with nothing cached."""
    paths = [path for path in files.by_path() if path != "/static/index.html"]
    replies = [client.follow(link), *(client.ask(path, Accept_Encoding="gzip") for path in paths)]
    assert {reply.status for reply in replies} == {303, 200}
    events = client.events()
    view = next(data for name, data in events if name == "view")
    events.close()
    heads = sum(len(str(reply.headers)) for reply in (*replies, events.reply))
    return heads + sum(len(reply.body) for reply in replies) + len(view.encode())


def move(gm, pages, number):
    """Seconds from the GM's Enter until the terminal's paint has ended, and until the last page has its view."""
    gm.send(f":doom {100 + number}")
    gm.drain(0.15)
    sleep(number * 0.0173 % 0.05)  # at every phase of the server's polling
    heard, times = dict.fromkeys((gm.master, *pages), b""), {}
    doom = b'"label":"Doom","value":%d' % (100 + number)
    start = perf_counter()
    gm.send("\r")
    while waiting := [each for each in heard if each not in times]:
        ready = select.select(waiting, [], [], 30)[0]
        assert ready and perf_counter() < start + 30, "the move never came"
        for each in ready:
            heard[each] += os.read(each, 1 << 20)
            if FRAME_END in heard[each] if each == gm.master else b"\n\n" in heard[each].partition(doom)[2]:
                times[each] = perf_counter() - start
    gm.drain(0.3)
    return times.pop(gm.master), max(times.values(), default=0)


def measure(served):
    table = served.start("skirmish", ssh=True).table()
    for line in ("turn Brenna", "force attack Red Harl"):  # an open question is the most that a view has to work out
        table.submit(line)
    loaded = first_load(served.client(), served.invite("first", "Brenna"))
    gm = served.enter_context(Game(served.save))
    gm.drain(1)
    alone = median(move(gm, [], number)[0] for number in range(MOVES, MOVES + MOVES // 3))
    seats = [served.join(f"p{number}", HEROES[number % len(HEROES)]) for number in range(PLAYERS)]
    seats += [served.join(f"s{number}", role="spectator") for number in range(SPECTATORS)]
    pages = []
    for seat in seats:
        (events := seat.events()).until()
        pages.append(events.reply.fileno())
    gm.drain(1)
    times = [move(gm, pages, number) for number in range(MOVES)]
    own, last = (median(each) for each in zip(*times, strict=True))
    ratios = [last / own for own, last in times]
    seats[0].ask("/export")
    peak = megabytes(served.process.pid, "status", "VmHWM")
    rows = (
        (f"last of {len(pages)} pages / the terminal's paint", f"{last * 1e3:.0f} / {own * 1e3:.0f} ms", "", True),
        ("the same, move by move", f"median {median(ratios):.1f}", "3", median(ratios) <= 3),
        ("", f"95th percentile {quantiles(ratios, n=20)[-1]:.1f}", "", True),
        (
            "against a terminal with no page open",
            f"{last * 1e3:.0f} / {alone * 1e3:.0f} ms = {last / alone:.1f}",
            "",
            True,
        ),
        ("first load", f"{loaded / 1e3:.1f} KB", "100", loaded < 100_000),
        ("the server's peak memory, with SSH", f"{peak:.0f} MB", "100", peak < 100),
    )
    for row in rows:
        report(*row)
    return all(met for *_, met in rows)


if __name__ == "__main__":
    print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f} at the start")
    with tempfile.TemporaryDirectory() as folder, Served(folder) as served:
        os.environ.update({f"XDG_{kind}_HOME": folder for kind in ("CONFIG", "DATA", "STATE")})
        sys.exit(not measure(served))

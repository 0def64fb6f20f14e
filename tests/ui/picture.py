"""A terminal's screen as an SVG that needs no particular font: each word is placed, and each rule is drawn."""

from html import escape
from itertools import groupby

WIDE, TALL, EDGE = 9, 20, 10
_ARMS = dict(
    zip(
        "─│╭╮╰╯├┤┬┴┼╴╷╵",
        ("we", "ns", "se", "sw", "ne", "nw", "nse", "nsw", "swe", "nwe", "nswe", "w", "s", "n"),
        strict=True,
    )
)
_ENDS = {"n": (0, -TALL / 2), "s": (0, TALL / 2), "w": (-WIDE / 2, 0), "e": (WIDE / 2, 0)}
_NAMED = {"brown": "goldenrod", "cyan": "darkturquoise", "red": "tomato", "green": "limegreen"}


def _colours(cell):
    ink, paper = (
        usual if name == "default" else f"#{name}" if set(name) <= set("0123456789abcdef") else _NAMED.get(name, name)
        for name, usual in ((cell.fg, "#d0d0d0"), (cell.bg, "#000000"))
    )
    return (paper, ink) if cell.reverse else (ink, paper)


def _rule(sign, x, y):
    x, y = x + WIDE / 2, y + TALL / 2
    ends = [f"{x + _ENDS[arm][0]:g} {y + _ENDS[arm][1]:g}" for arm in _ARMS[sign]]
    if sign in "╭╮╰╯":
        return f"M{ends[0]}Q{x:g} {y:g} {ends[1]}"
    return f"M{ends[0]}L{ends[1]}" if sign in "─│" else "".join(f"M{x:g} {y:g}L{end}" for end in ends)


def _runs(row, key):
    """Each run of like cells: what they share, where it begins, and the cells."""
    for shared, run in groupby(enumerate(row), lambda pair: key(*pair)):
        places, cells = zip(*run, strict=True)
        yield shared, places[0] * WIDE, cells


def _word(at, cell):
    """Letters run together. Any other sign stands alone, since a font may give it any width."""
    return _colours(cell)[0], cell.bold, cell.data == " " if cell.data.isascii() else -1 - at


def svg(screen):
    """`screen` is pyte's."""
    rows = [[screen.buffer[y][x] for x in range(screen.columns)] for y in range(screen.lines)]
    ground = _colours(rows[len(rows) // 2][0])[1]
    grounds, texts, rules = [], [], {}
    for y, row in zip(range(0, TALL * len(rows), TALL), rows, strict=True):
        for paper, x, run in _runs(row, lambda _, cell: _colours(cell)[1]):
            if paper != ground:
                grounds.append(f'<rect x="{x}" y="{y}" width="{len(run) * WIDE}" height="{TALL}" fill="{paper}"/>')
        for (ink, bold, _), x, run in _runs(row, _word):
            text = "".join(cell.data for cell in run)
            if text in _ARMS:
                rules[ink] = rules.get(ink, "") + _rule(text, x, y)
            elif text == "■":
                grounds.append(f'<rect x="{x}" y="{y + 5}" width="{WIDE - 1}" height="{TALL - 10}" fill="{ink}"/>')
            elif text.strip():
                looks = f'textLength="{len(run) * WIDE}" fill="{ink}"' + ' font-weight="bold"' * bold
                texts.append(f'<text x="{x}" y="{y + 15}" {looks}>{escape(text)}</text>')
    width, height = screen.columns * WIDE + 2 * EDGE, screen.lines * TALL + 2 * EDGE
    parts = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}">',
        f'<rect width="{width}" height="{height}" rx="8" fill="{ground}"/>',
        f'<g transform="translate({EDGE} {EDGE})" font-size="15" font-family="DejaVu Sans Mono, Menlo, monospace">',
        *grounds,
        *(f'<path d="{path}" stroke="{ink}" fill="none"/>' for ink, path in rules.items()),
        *texts,
        "</g></svg>\n",
    )
    return "\n".join(parts)

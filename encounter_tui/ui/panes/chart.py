"""Drawing the zones: as boxes or labels joined by lines, or as a list."""

from collections.abc import Sequence

from encounter_tui.engine.views.pieces import MapZone, Token
from encounter_tui.ui.look.text import Line, Span, block, cells, cut, fit, gap, joined, width_of, wrap
from encounter_tui.ui.panes.grid import Spot, placed, touching
from encounter_tui.ui.panes.pointing import tagged

_MOST_ZONES, _MOST_TOKENS = 20, 60
_GUTTER = 3
_A_CROWD = 5
_WIDEST, _NARROWEST = 34, 10
_DECK = "note"
_REACH, _AND = (" ↔ ", "warn"), (" + ", "dim")


def _token(token: Token) -> Line:
    mark = "▶ " if token.current else "✗ " if token.out else ""
    name = f"({token.name})" if token.hidden else token.name
    deck = [(f"on {token.deck}: ", _DECK)] if token.deck else []
    return [
        *deck,
        *tagged([(mark + name, f"strong {token.tone}" if token.current else token.tone)], ("who", token.who)),
    ]


def _group(group: Sequence[Token]) -> Line:
    return [span for token in group for span in (_REACH if token.facing else _AND, *_token(token))][1:]


def _between(zone: MapZone) -> Span:
    """After `Amra ↔ Guard`, a comma would seem to go on with those in Reach."""
    return "; " if any(len(group) > 1 for group in zone.groups) else ", ", "dim"


def _gathered(groups: Sequence[Sequence[Token]]) -> list[Line]:
    """Each group as a line. Lone copies of one name share theirs: `Guard 1, 3` or `Guard 1-4`."""
    lines: list[Line] = []
    before, numbers, roles = None, list[int](), list[str]()
    for group in groups:
        line = _group(group)
        (text, role), bracket = line[0], ")" * group[0].hidden
        stem, _, number = text.removesuffix(bracket).rpartition(" ")
        kind = (stem, group[0].tone) if len(group) == 1 and stem and number.isdecimal() else None
        if kind and kind == before:
            numbers.append(int(number))
            roles.append(role)
            run = len(numbers) > 2 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))
            later = (
                [(f"-{number}", role)] if run else [(f", {n}", own) for n, own in zip(numbers, roles, strict=True)][1:]
            )
            lines[-1] = [(f"{stem} {numbers[0]}", roles[0]), *later, *[(bracket, role)] * bool(bracket)]
        else:
            numbers, roles = [int(number)] if kind else [], [role]
            lines.append(line)
        before = kind
    return lines


def _by_deck(zone: MapZone) -> list[list[Sequence[Token]]]:
    decks: list[list[Sequence[Token]]] = []
    for group in zone.groups:
        if group[0].deck or not decks:
            decks.append([])
        decks[-1].append(group)
    return decks


def _broken(line: Line, width: int) -> list[Line]:
    """A group that is too wide, with each who is in Reach on a new line."""
    parts: list[Line] = [[]]
    for span in line:
        parts[-1:] = [parts[-1], [(span[0][1:], span[1])]] if span in (_REACH, _AND) else [[*parts[-1], span]]
    return [each for part in parts for each in wrap(part, width, hang=2)]


def listing(zone: MapZone, width: int, whole: bool) -> list[Line]:
    """A zone in a line or two: its name, who is there, and, if it is to be `whole` or there is room, where it leads."""
    line = [(zone.name, "title"), *([(f" ({' · '.join(zone.marks)})", "note")] if zone.marks else [])]
    if zone.groups:
        decks = [joined(_gathered(groups), _between(zone)) for groups in _by_deck(zone)]
        line += [(": ", "dim"), *joined(decks, (" · ", "dim"))]
    line = tagged(line, ("zone", zone.name))
    if whole:
        return wrap([*line, *_ways(zone, len(zone.adjacent))], width, hang=2)
    *lines, last = wrap(line, width, hang=2)
    fewer = (_ways(zone, most) for most in range(min(len(zone.adjacent), width), -1, -1))
    return [*lines, [*last, *next((ways for ways in fewer if width_of(last) + width_of(ways) <= width), [])]]


def _ways(zone: MapZone, most: int) -> Line:
    """The `to` keeps these from reading as more people, and half a name would say nothing."""
    return [gap(1), *_to(zone.adjacent[:most]), ("…" * (most < len(zone.adjacent)), "dim")] if most else []


def _to(names: Sequence[str]) -> Line:
    return [("─ to ", "dim"), *joined((tagged([(name, "dim")], ("zone", name)) for name in names), (", ", "dim"))]


def chart(zones: Sequence[MapZone], width: int, boxed: bool) -> list[Line]:
    """The widest map that fits, or nothing."""
    if not zones or len(zones) > _MOST_ZONES or sum(len(g) for zone in zones for g in zone.groups) > _MOST_TOKENS:
        return []
    number = {zone.name: at for at, zone in enumerate(zones)}
    links = tuple(tuple(number[name] for name in zone.adjacent if name in number) for zone in zones)
    for columns in range(min(len(zones), (width + _GUTTER) // (_NARROWEST + _GUTTER)), 0, -1):
        drawing = _Drawing(zones, placed(links, columns), boxed)
        if drawing.fit(width):
            return drawing.lines(width)
    return []


class _Drawing:
    def __init__(self, zones: Sequence[MapZone], spots: Sequence[Spot], boxed: bool) -> None:
        self._at = dict(zip(spots, zones, strict=True))
        self._spot = {zone.name: spot for spot, zone in self._at.items()}
        self._boxed = boxed
        self._margin = 4 if boxed else 0
        self._columns, self._rows = (max(spot[axis] for spot in spots) + 1 for axis in (0, 1))
        self._widths: list[int] = []

    def fit(self, width: int) -> bool:
        """Chooses the columns' widths, if every name can be read."""
        room = width - _GUTTER * (self._columns - 1)
        columns = [[zone for (x, _), zone in self._at.items() if x == column] for column in range(self._columns)]
        least = [max(map(self._least, column), default=0) + self._margin for column in columns]
        # Spare room first keeps names whole. The rest is shared evenly, so that the map keeps its shape.
        self._widths = least
        whole = [max(map(self._longest, column), default=0) + self._margin for column in columns]
        for limits in (whole, [_WIDEST] * self._columns):
            while sum(least) < room and (short := [at for at, size in enumerate(least) if size < limits[at]]):
                least[min(short, key=least.__getitem__)] += 1
        if self._columns == 1:
            self._widths = [min(room, max(_WIDEST, *self._widths))]
        return sum(self._widths) <= room

    @staticmethod
    def _longest(zone: MapZone) -> int:
        return min(_WIDEST, max((cells(token.name) + 2 for group in zone.groups for token in group), default=0))

    @staticmethod
    def _least(zone: MapZone) -> int:
        words = (word for group in zone.groups for token in group for word in token.name.split())
        return min(_WIDEST // 2, max(cells(zone.name) + 1, _NARROWEST - 2, *(cells(word) + 2 for word in words)))

    def _linked(self, one: Spot, other: Spot) -> bool:
        return one in self._at and other in self._at and self._at[other].name in self._at[one].adjacent

    def _contents(self, spot: Spot, width: int) -> list[Line]:
        if not (zone := self._at.get(spot)):
            return []
        lines = wrap([(" · ".join(zone.marks), "note")], width) if zone.marks else []
        people: list[Line] = []
        singly = self._boxed and len(zone.groups) < _A_CROWD
        for whole in map(_group, zone.groups) if singly else _gathered(zone.groups):
            if whole[0][1] == _DECK:
                people += wrap(whole[:1], width) if self._boxed else []
                fresh, whole = True, whole[self._boxed :]
            else:
                fresh = self._boxed
            if not fresh and people and width_of(people[-1]) + 2 + width_of(whole) <= width:
                people[-1] = [*people[-1], _between(zone), *whole]
            elif width_of(whole) <= width:
                people.append(whole)
            else:
                people += _broken(whole, width)
        far = [name for name in zone.adjacent if name in self._spot and not touching(spot, self._spot[name])]
        return [*lines, *people, *(wrap(_to(far), width, hang=2) if far else [])]

    def _cell(self, spot: Spot, contents: list[Line], height: int) -> list[Line]:
        (x, y), width = spot, self._widths[spot[0]]
        if not (zone := self._at.get(spot)):
            return block([], width, height + 1 + self._boxed)
        east, south = self._linked(spot, (x + 1, y)), self._linked(spot, (x, y + 1))
        if not self._boxed:
            name = cut([(zone.name, "title")], width)
            top = fit([*name, gap(min(1, width - width_of(name)))], width, ("─", "dim") if east else gap(1))
            return [top, *block([*contents, *[[("│", "dim")]] * (height * south)], width, height)]
        edge = "key" if any(token.current for group in zone.groups for token in group) else "dim"
        sides = [("┤ " if self._linked(spot, (x - 1, y)) else "│ ", " ├" if east else " │"), *[("│ ", " │")] * height]
        inside = block(contents, width - 4, height)
        return [
            [("╭", edge), *fit([(f" {zone.name} ", "title")], width - 2, ("─", edge)), ("╮", edge)],
            *([(left, edge), *line, (right, edge)] for (left, right), line in zip(sides, inside, strict=False)),
            [(f"╰─{'┬' if south else '─'}{'─' * (width - 4)}╯", edge)],
        ]

    def _between(self, y: int) -> Line:
        """The line under a row of zones, with the links that go down and aslant."""
        line: Line = []
        for x, width in enumerate(self._widths):
            down = "│" if self._linked((x, y), (x, y + 1)) else ""
            slant = " ╲╱╳"[self._linked((x, y), (x + 1, y + 1)) + 2 * self._linked((x + 1, y), (x, y + 1))]
            line += [*fit([(" " * 2 * self._boxed + down, "dim")], width), (slant.center(_GUTTER), "dim")]
        return line[:-1]

    def lines(self, width: int) -> list[Line]:
        lines: list[Line] = []
        for y in range(self._rows):
            contents = [self._contents((x, y), self._widths[x] - self._margin) for x in range(self._columns)]
            height = max(int(self._boxed), *map(len, contents))
            row: list[Line] = [[] for _ in range(height + 1 + self._boxed)]
            for x in range(self._columns):
                link = ("───" if self._boxed else "── ", "dim") if self._linked((x - 1, y), (x, y)) else gap(_GUTTER)
                for at, line in enumerate(self._cell((x, y), contents[x], height)):
                    line = tagged(line, ("zone", self._at[x, y].name)) if (x, y) in self._at else line
                    row[at] += [link if at == self._boxed else gap(_GUTTER), *line] if x else line
            lines += [*row, self._between(y)]
        indent = gap((width - width_of(lines[0])) // 2 if self._boxed else 0)
        return [[indent, *line] for line in lines[:-1]]

"""Who is in a zone, in words."""

from collections.abc import Sequence

from encounter_tui.engine.views.pieces import MapZone, Token
from encounter_tui.ui.look.text import Line, Span, gap, joined, width_of, wrap
from encounter_tui.ui.panes.pointing import tagged

DECK = "note"
_REACH, _AND = (" ↔ ", "warn"), (" + ", "dim")


def _token(token: Token) -> Line:
    mark = "▶ " if token.current else "✗ " if token.out else ""
    name = f"({token.name})" if token.hidden else token.name
    deck = [(f"on {token.deck}: ", DECK)] if token.deck else []
    return [
        *deck,
        *tagged([(mark + name, f"strong {token.tone}" if token.current else token.tone)], ("who", token.who)),
    ]


def group_line(group: Sequence[Token]) -> Line:
    return [span for token in group for span in (_REACH if token.facing else _AND, *_token(token))][1:]


def between(zone: MapZone) -> Span:
    """After `Amra ↔ Guard`, a comma would seem to go on with those in Reach."""
    return "; " if any(len(group) > 1 for group in zone.groups) else ", ", "dim"


def gathered(groups: Sequence[Sequence[Token]]) -> list[Line]:
    """Each group as a line. Lone copies of one name share theirs: `Guard 1, 3` or `Guard 1-4`."""
    lines: list[Line] = []
    before, numbers, roles = None, list[int](), list[str]()
    for group in groups:
        line = group_line(group)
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


def broken(line: Line, width: int) -> list[Line]:
    """A group that is too wide, with each who is in Reach on a new line."""
    parts: list[Line] = [[]]
    for span in line:
        parts[-1:] = [parts[-1], [(span[0][1:], span[1])]] if span in (_REACH, _AND) else [[*parts[-1], span]]
    return [each for part in parts for each in wrap(part, width, hang=2)]


def listing(zone: MapZone, width: int, whole: bool) -> list[Line]:
    """A zone in a line or two: its name, who is there, and, if it is to be `whole` or there is room, where it leads."""
    line = [(zone.name, "title"), *([(f" ({' · '.join(zone.marks)})", "note")] if zone.marks else [])]
    if zone.groups:
        decks = [joined(gathered(groups), between(zone)) for groups in _by_deck(zone)]
        line += [(": ", "dim"), *joined(decks, (" · ", "dim"))]
    line = tagged(line, ("zone", zone.name))
    if whole:
        return wrap([*line, *_ways(zone, len(zone.adjacent))], width, hang=2)
    *lines, last = wrap(line, width, hang=2)
    fewer = (_ways(zone, most) for most in range(min(len(zone.adjacent), width), -1, -1))
    return [*lines, [*last, *next((ways for ways in fewer if width_of(last) + width_of(ways) <= width), [])]]


def _ways(zone: MapZone, most: int) -> Line:
    """The `to` keeps these from reading as more people, and half a name would say nothing."""
    return [gap(1), *ways_to(zone, zone.adjacent[:most]), ("…" * (most < len(zone.adjacent)), "dim")] if most else []


def ways_to(zone: MapZone, names: Sequence[str]) -> Line:
    ways = (tagged([(f"{name} {zone.span_to(name)}".rstrip(), "dim")], ("zone", name)) for name in names)
    return [("─ to ", "dim"), *joined(ways, (", ", "dim"))]

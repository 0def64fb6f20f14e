"""How `cancel` gives back all that an action cost, in any game, and leaves rulings made meanwhile."""

from typing import Any

from encounter_tui.engine.base import patches
from encounter_tui.engine.edges.plain import Plain, from_plain, to_plain
from encounter_tui.engine.state import State


def book(before: State, after: State) -> State:
    """Adds what changed between two states to the innermost action's ledger."""
    outer = min(len(after.stack) - 1, len(before.stack))
    changed = [id for id, who in after.combatants.items() if who is not before.combatants.get(id)]

    def refundable(state: State) -> Plain:
        combatants = {id: state.combatants[id] for id in changed if id in before.combatants}
        return to_plain(
            state.but(combatants=combatants, zones={}, roster={}, stack=state.stack[:outer], ledgers=(), actions=0)
        )

    changes = _leaves(refundable(before), refundable(after), [])
    changes += [[["combatants", id, "removed"], [True], [False]] for id in changed if id not in before.combatants]
    return after.but(ledgers=(*after.ledgers[:-1], (*after.ledgers[-1], *changes)))


def _leaves(old: Any, new: Any, path: list[str | int]) -> patches.Patch:
    """As a patch, but with lists whole: an index means little once a ruling has changed its list."""
    if path == ["stack"]:
        return [leaf for at in range(len(old)) for leaf in _leaves(old[at], new[at], [*path, at])]
    if not (isinstance(old, dict) and isinstance(new, dict) and old.get("type") == new.get("type")):
        return [] if old == new else [[path, [old], [new]]]
    leaves: patches.Patch = [[[*path, key], [old[key]], []] for key in old if key not in new]
    for key, value in new.items():
        if key not in old:
            leaves.append([[*path, key], [], [value]])
        elif old[key] != value:
            leaves += _leaves(old[key], value, [*path, key])
    return leaves


def take_back(state: State) -> State:
    plain = to_plain(state)
    for path, old, new in reversed(state.ledgers[-1]):
        parent = _at(plain, path[:-1])
        now = _at(plain, path)
        if now and now != new and isinstance(now[0], list | dict):
            old, new, now = (_filled_in(plain, path, value) for value in (old, new, now))
        if parent and (restored := _restored(old, new, now)) is not None:
            plain = patches.put(plain, path, restored)
    return from_plain(plain)


def _filled_in(plain: Plain, path: list[str | int], value: list[Any]) -> list[Any]:
    """With every field that its records have today. A ledger from an older save lacks those added since."""
    return value and _at(to_plain(from_plain(patches.put(plain, path, value))), path)


def _restored(old: list[Any], new: list[Any], now: list[Any]) -> list[Any] | None:
    """What a value goes back to. If a ruling has moved it since, only the action's share is taken out."""
    if now == new:
        return old
    if not (old and new and now):
        return None
    if all(type(value[0]) is int for value in (old, new, now)):
        return [max(0, now[0] - new[0] + old[0])]
    if all(isinstance(value[0], list) for value in (old, new, now)):
        kept = [item for item in now[0] if item in old[0] or item not in new[0]]
        added = len(now[0]) - len(kept) == sum(item not in old[0] for item in new[0])
        return [kept + [item for item in old[0] if item not in new[0] and item not in kept]] if added else None
    return None


def _at(data: Any, path: list[str | int]) -> list[Any]:
    try:
        for key in path:
            data = data[key]
    except (KeyError, IndexError, TypeError):
        return []
    return [data]

"""Taking an edit of the files into a game that is under way. Wounds, positions and what play changed all stay."""

from collections.abc import Iterator, Mapping
from typing import Any

import msgspec

from encounter_tui.engine.base import limits
from encounter_tui.engine.base.merging import Merger
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.core import cast
from encounter_tui.engine.core.scenes import open_scene
from encounter_tui.engine.dice.faces import SeededDice
from encounter_tui.engine.edges.events import Arrived
from encounter_tui.engine.edges.plain import Plain, from_plain, to_plain
from encounter_tui.engine.files import stock
from encounter_tui.engine.names import fold
from encounter_tui.engine.state import Combatant, State
from encounter_tui.engine.step import Referee, Step
from encounter_tui.engine.system import System
from encounter_tui.engine.text import gm_only, listed
from encounter_tui.procedures.campaigns import Campaign
from encounter_tui.procedures.triggers import Triggers

_PLACING = ("zone", "conditions", "out")
_WORDS = ("name", "stock", "notes", "title", "text")
_PARTS = {"prologue": "opening text", "foreword": "opening text", "own": "file's own entries", "borrowed": "triggers"}
_MOST_FIGURES = 4


def take_in(step: Step, system: System, old: State, new: State, *, first: bool) -> list[str]:
    """Changes the game as the laid-out `old` was changed into `new`, and returns the changes in words.

    `first` says that the game is still in the scene that it began with.
    """
    if old.system != new.system:
        raise Refusal("other-game", "The file is now for another game, so it can only be started afresh.")
    edit, campaign = _Edit(step, system), step.state.part(Campaign)
    was, will = old.part(Campaign), new.part(Campaign)
    if was.scenes and will.scenes and campaign.title == was.title:
        titles, here = [scene.title for scene in will.scenes], campaign.scenes[campaign.at]
        at = titles.index(here.title) if titles.count(here.title) == 1 else min(campaign.at, len(titles) - 1)
        step.put(campaign.but(title=will.title, scenes=will.scenes, at=at))
        if later := [each.title for each in will.scenes[at + 1 :] if each not in campaign.scenes]:
            edit.said.append(f"Scenes to come: {listed(later, most=4)} changed.")
        elif (will.title, titles) != (campaign.title, [scene.title for scene in campaign.scenes]):
            edit.said.append("The campaign's title or list of scenes changed.")
        old, new, first = here.state(), will.scenes[at].state(), step.state.title == here.title
    elif bool(was.scenes) != bool(will.scenes):
        raise Refusal("other-game", "A campaign and a single scene are too unlike. Start afresh.")
    edit.apply(old, new, whole=first)
    for line in edit.said:
        step.say(f"From the files: {line}", "secret")
    step.say(gm_only("The edits are taken in.", "The GM changed the scene."), "ruling")
    step.catch_up()
    return edit.said


def _key(who: Combatant) -> tuple[str, int]:
    return fold(who.stock), who.number or 1


def _plain(record: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(record))


def _swapped(plain: Any, names: Mapping[str, str]) -> Any:
    """With ids or the names of zones changed wherever they are referred to."""
    if isinstance(plain, dict):
        return {names.get(key, key): item if key in _WORDS else _swapped(item, names) for key, item in plain.items()}
    if isinstance(plain, list):
        return [_swapped(item, names) for item in plain]
    return names.get(plain, plain) if isinstance(plain, str) else plain


def _renamed(state: State, zones: Mapping[str, str], stocks: Mapping[str, str]) -> State:
    def anew(who: Combatant) -> Combatant:
        if (name := stocks.get(who.stock)) is None:
            return who
        own = not who.name.startswith(who.stock)
        return who.but(stock=name, name=who.name if own else name + who.name.removeprefix(who.stock))

    if zones:
        state = from_plain(_swapped(to_plain(state), zones))
    return state.but(
        zones={name: zone.but(name=name) for name, zone in state.zones.items()},
        combatants={id: anew(who) for id, who in state.combatants.items()},
        roster={stocks.get(name, name): anew(who) for name, who in state.roster.items()},
    )


class _Edit:
    def __init__(self, step: Step, system: System) -> None:
        self.step = step
        self.system = system
        self.said: list[str] = []

    def apply(self, old: State, new: State, *, whole: bool) -> None:
        """If not `whole`, play has gone on to a scene from elsewhere, and only the heroes are still the file's."""
        step = self.step
        if not whole:
            old, new = (_heroes_of(each, step.state) for each in (old, new))
        old = self._rename(old, new)
        before = step.state
        known = {_key(who): who for who in before.combatants.values()}
        had, has = ({_key(who): who for who in each.combatants.values()} for each in (old, new))
        coming = [who for key, who in has.items() if key not in had and key not in known]
        if len(before.present()) + len(coming) > limits.COMBATANTS:
            raise Refusal("too-many", f"A scene may have up to {limits.COMBATANTS} combatants.")
        ids = {key: who.id for key, who in known.items()}
        ids |= {_key(who): f"c{number}" for number, who in enumerate(coming, len(before.combatants) + 1)}
        was, will, now = self._aligned(old, ids), self._aligned(new, ids), to_plain(before)
        plain = {**now, "combatants": self._cast(was, will, now), "roster": self._roster(was, will, now)}
        if whole:
            plain |= self._setting(old, new, ids)
        step.state = from_plain(plain)
        self._tell_of_cast(before, old, new)
        if whole:
            self._keep_fired(before.part(Triggers))
        for key, who in known.items():
            if key in had and key not in has and not who.removed:
                self.said.append(f"{who.name} leaves.")
                cast.remove(step, step.fresh(who))
        if whole:
            self._drop_zones([name for name in old.zones if name not in new.zones])
        self._bring([ids[_key(who)] for who in coming], will)

    def _rename(self, old: State, new: State) -> State:
        """A zone that stands where another stood, or a stat block that differs only in its name, is the same one."""
        pairs = zip(old.zones, new.zones, strict=True) if len(old.zones) == len(new.zones) else ()
        now = self.step.state
        zones = {a: b for a, b in pairs if a not in new.zones and b not in old.zones and b not in now.zones}
        old = _renamed(old, zones, {})
        fresh = {name: who for name, who in new.roster.items() if name not in old.roster and name not in now.roster}
        stocks = {}
        for name, who in old.roster.items():
            twins = [other for other, each in fresh.items() if each.but(name=who.name, stock=who.stock) == who]
            if name not in new.roster and len(twins) == 1 and not stock.name_taken(now, twins[0]):
                stocks[name] = fresh.pop(twins[0]).name
        self.said += (f"{a} is now called {b}." for a, b in (zones | stocks).items())
        self.step.state = _renamed(now, zones, stocks)
        return _renamed(old, {}, stocks)

    def _aligned(self, state: State, ids: Mapping[tuple[str, int], str]) -> Plain:
        """A file numbers its cast in its own order, so its ids are changed to the game's."""
        swaps = {id: ids.get(_key(who), f"{id}?") for id, who in state.combatants.items()}
        plain: Plain = _swapped(to_plain(state), swaps)
        return plain

    def _cast(self, was: Plain, will: Plain, now: Plain) -> Plain:
        wear = dict.fromkeys(_PLACING, "") | dict(self.system.wear)
        everyone, kept = {}, list[str]()
        for id, who in now["combatants"].items():
            old, new = (each["combatants"].get(id) for each in (was, will))
            if not (old and new):  # a copy that was added in play
                old, new = (each["roster"].get(who["stock"]) for each in (was, will))
            everyone[id] = who
            if old and new and old["type"] == new["type"] == who["type"] and not who["removed"]:
                everyone[id] = (merger := Merger(wear)).merged(old, new, who)
                kept += (f"{who['name']}'s {key.replace('_', ' ')}" for key in merger.kept if key != "name")
        self._tell_kept(kept)
        return everyone

    def _roster(self, was: Plain, will: Plain, now: Plain) -> Plain:
        gone = was["roster"].keys() - will["roster"].keys()
        return {name: who for name, who in now["roster"].items() if name not in gone} | dict(will["roster"])

    def _setting(self, old: State, new: State, ids: Mapping[tuple[str, int], str]) -> Plain:
        """Everything but the cast."""
        now, merger = to_plain(self.step.state), Merger({"left": "of"})
        # Timers and pools get their first values as a scene opens.
        was, will = (self._aligned(self._opened(each), ids) for each in (old, new))
        parts = dict(now["parts"])
        for key in dict.fromkeys((*new.parts, *old.parts)):
            if key != "campaign" and old.parts.get(key) != new.parts.get(key):
                blank = _plain(type(new.parts.get(key) or old.parts[key])())
                sides = [each["parts"].get(key, blank) for each in (was, will, now)]
                if (merged := merger.merged(*sides)) != sides[-1]:
                    parts[key] = merged
                    self.said.append(_part_changed(key, sides[-1], merged))
        was, will = to_plain(old), to_plain(new)
        made = {key: merger.merged(was[key], will[key], now[key], key) for key in ("title", "options")}
        # A zone that the file has lost goes only once it is known to be empty.
        zones = merger.merged(was["zones"], will["zones"] | _lacking(was["zones"], will["zones"]), now["zones"])
        self.said += [f"The title is now {made['title']}."] * (made["title"] != now["title"])
        options = (pair for pair in made["options"].items() if pair not in now["options"].items())
        self.said += (f"Option {name} is now {str(value).lower()}." for name, value in options)
        for name, zone in zones.items():
            if zone != now["zones"].get(name):
                self.said.append(f"Zone {name} {'changed' if name in now['zones'] else 'is new'}.")
        self._tell_kept(merger.kept)
        return {**made, "zones": zones, "parts": parts}

    def _opened(self, state: State) -> State:
        step = Step(self.system, state.but(seed=self.step.state.seed), SeededDice(), shelf=self.step.shelf)
        try:
            open_scene(step)
        except Refusal:
            return state
        return step.state

    def _keep_fired(self, before: Triggers) -> None:
        """Triggers are remembered by their place in the list, which an edit may shift."""
        after = self.step.state.part(Triggers)
        if after.triggers == before.triggers:
            return
        spent = [before.triggers[at] for at in before.fired]
        moments = [each.but(do=()) for each in spent if each not in after.triggers]
        fired = (
            at
            for at, each in enumerate(after.triggers)
            if each in spent or (each not in before.triggers and each.but(do=()) in moments)
        )
        self.step.put(after.but(fired=tuple(fired)))

    def _drop_zones(self, lost: list[str]) -> None:
        state = self.step.state
        used = msgspec.json.encode(([who.zone for who in state.present()], state.stack, _without_scenes(state)))
        zones = dict(state.zones)
        for name in (name for name in lost if name in zones):
            if msgspec.json.encode(name) in used:
                self.said.append(f"Zone {name} is gone from the file, but stays while it is in use.")
            else:
                self.said.append(f"Zone {zones.pop(name).name} is gone.")
        for name, zone in zones.items():
            linked = (*zone.adjacent, *(other for other in zones if name in zones[other].adjacent))
            zones[name] = zone.but(adjacent=tuple(other for other in dict.fromkeys(linked) if other in zones))
        start = next(iter(zones), None)
        placed = {id: who if who.zone in zones else who.but(zone=start) for id, who in state.combatants.items()}
        self.step.change(zones=zones, combatants=placed)

    def _bring(self, coming: list[str], will: Plain) -> None:
        if not coming:
            return
        step, laid_out, arrived = self.step, from_plain(will).combatants, []
        for who in (laid_out[id] for id in coming):
            if stock.name_taken(step.state, who.name):
                raise Refusal("name-taken", f'The file brings a second "{who.name}". Rename one.')
            start = next((each.zone for each in step.state.present() if each.side == who.side), None)
            zone = who.zone if who.zone in step.state.zones else start or next(iter(step.state.zones), None)
            arrived.append(who.but(zone=zone))
            late = (*step.state.late, who.id) if step.state.acted else step.state.late
            step.change(combatants={**step.state.combatants, who.id: arrived[-1]}, late=late)
        self.said.append(f"{listed((who.name for who in arrived), most=6)} {'join' if arrived[1:] else 'joins'}.")
        for who in arrived:
            step.say(f"{who} joins the scene{f' in {who.zone}' if who.zone else ''}.")
            step.emit(Arrived(who=who))

    def _tell_of_cast(self, before: State, old: State, new: State) -> None:
        changes: dict[str, list[str]] = {}
        for was in before.present():
            if (who := self.step.fresh(was)) != was:
                if any(frame.concerns(who.id) for frame in before.stack):
                    mend = "Finish or cancel that, and then give `reread`."
                    raise Refusal("not-now", f"{was.name} has changed, and is in the middle of an action. {mend}")
                changes.setdefault(listed(differences(self.system, was, who), most=_MOST_FIGURES), []).append(was.name)
        self.said += (f"{listed(names, most=4)}: {text}." for text, names in changes.items())
        playing = {who.stock for who in (*before.present(), *old.present(), *new.present())}
        waiting = [name for name in {**old.roster, **new.roster} if old.roster.get(name) != new.roster.get(name)]
        if waiting := [name for name in waiting if name not in playing]:
            self.said.append(f"In reserve: {listed(waiting, most=4)} changed.")

    def _tell_kept(self, kept: list[str]) -> None:
        if kept:
            self.said.append(f"Left as it stands in play: {listed(dict.fromkeys(kept), most=4)}.")


def _lacking(was: Plain, will: Plain) -> Plain:
    return {key: value for key, value in was.items() if key not in will}


def _without_scenes(state: State) -> list[object]:
    return [part for part in state.parts.values() if not isinstance(part, Campaign)]


def _heroes_of(file: State, now: State) -> State:
    heroes = {id: who for id, who in file.combatants.items() if who.hero}
    roster = {name: who for name, who in file.roster.items() if who.hero}
    return file.but(combatants=heroes, roster=roster, zones=now.zones)


def _part_changed(key: str, old: Plain, new: Plain) -> str:
    if changed := [name for name in new if new[name] != old.get(name) and type(new[name]) is int]:
        return f"{listed(f'{name.title()} {old[name]} → {new[name]}' for name in changed)}."
    return f"The {_PARTS.get(key, key.rpartition('.')[2])} changed."


def differences(system: Referee, was: Combatant, who: Combatant) -> Iterator[str]:
    """The figures that `set` knows, or else the names of what changed."""
    old, new = system.stats(was), system.stats(who)
    figures = [name for name in new if name in old and str(old[name]) != str(new[name])]
    # `armor-head` follows from `armor`, and `vigor` from `max-vigor`.
    figures = [name for name in figures if name.partition("-")[0] not in set(figures) - {name}]
    for name in (name for name in figures if f"max-{name}" not in figures):
        before, after = ("unknown" if it is None else it for it in (old[name], new[name]))
        yield f"{name.replace('-', ' ')} {before} → {after}"
    for field in who.__struct_fields__:
        before, after = getattr(was, field), getattr(who, field)
        grown = isinstance(after, tuple) and (len(before) != len(after) or field == "notes")
        if before != after and field != "number" and (grown or not figures):
            yield f"now called {after}" if field == "name" else f"{field.replace('_', ' ')} changed"

"""Puts a file into our words, where another word has one plain meaning. What was already ours is left as it is."""

import re
from collections.abc import Callable, Iterable, Mapping

from encounter_tui.engine.base import limits
from encounter_tui.engine.base.records import Value
from encounter_tui.engine.edges.shelf import Shelf
from encounter_tui.engine.files.layout import top_keys
from encounter_tui.engine.files.typed import Sheet, Typed, listed, meant
from encounter_tui.engine.names import fold_key, slip
from encounter_tui.engine.specs import Format
from encounter_tui.engine.state import Combatant

HIT_POINTS = "hp hit_points health life"
_HEAD = {"title": "name encounter scene encounter_name party_name", "system": "game rules ruleset game_system rpg"}
_WRAPPERS = "encounter scene fight combat battle meta metadata info general settings setup campaign pools"
_TOP = {
    "summary": "description desc synopsis",
    "intro": "introduction read_aloud boxed_text opening flavor flavour flavor_text",
    "zones": "zone locations areas area rooms",
}
_PROSE = "notes note gm_notes dm_notes"
_ASIDES = "author date session setting location difficulty tactics treasure loot reward rewards objective goal terrain"
_ASIDES += " xp experience hook hooks aftermath weather time lighting environment objectives goals victory"
_LISTS = {
    "heroes": "heroes hero players player pcs pc player_characters adventurers members party_members allies ally",
    "foes": "foes foe enemies enemy monsters monster npcs npc creatures creature opponents opponent adversaries "
    "adversary villains villain minions minion mooks boss bosses nemesis",
    "neutral": "neutrals bystanders civilians",
    "either": "characters character",
    "any": "combatant participants participant actors fighters",
}
_SIDES = {
    "heroes": "hero player players pc pcs party ally allies friend friendly good",
    "foes": "foe enemy enemies monster monsters hostile npc opponent opponents villain villains",
    "neutral": "neutrals bystander",
}
_BLOCK = {
    "count": "number quantity qty amount num copies",
    "side": "team faction allegiance",
    "zone": "location position area room start starts_in starting_zone start_zone",
    "from": "template based_on base",
    "conditions": "condition status",
    "tags": "tag keywords",
    "gear": "equipment inventory belongings possessions items",
    "xp": "experience experience_points",
    "gold": "money coins",
}
_SORT = "type role kind"
_REMARKS = "note description desc"
_ON_EVERY_SHEET = (
    "player player_name age gender sex height weight appearance personality background backstory history homeland "
    "culture race species ancestry class occupation profession archetype concept role religion language languages "
    "motivation quirks tactics behavior behaviour special loot treasure equipment inventory belongings possessions "
    "items gear money coins gold wealth xp experience renown move movement size type"
)
_ZONE = {"adjacent": "connects connects_to connected connected_to connections neighbors neighbours adjacent_to "
         "adjacent_zones next_to exits links borders"}  # fmt: skip
_TOP_ADVICE = {
    "initiative order turn_order": "The game's rules set the order of turns, and the file's order settles ties.",
    "round rounds turn": "A fight opens in round 1. For something that happens in a later one, use [[timers]].",
    "map grid": "A map is a list of [[zones]], each with a name and the zones that are adjacent.",
    "events reinforcements waves": "Give them count = 0 in [[combatants]], and `add` them in [[triggers]].",
    "rules house_rules": "The game is named by system, and its switches go under [options].",
}
_BLOCK_ADVICE = {
    "initiative init": "The game's rules set the order of turns, and the file's order settles ties. Take this out.",
    "ac armor_class level cr": "This game has no such figure. To keep it on the sheet, put it in notes.",
}


class Guesses(Value):
    """A game's share of the words that people guess."""

    block: Callable[[Sheet], None] = lambda sheet: None
    """Puts a stat block of the game's first cast into its words."""
    shelved: Callable[[Sheet, Shelf], None] = lambda sheet, shelf: None
    """Before that, for what depends on the library."""
    top: Mapping[str, str] = {}
    doubts: Callable[[Combatant], Iterable[str]] = lambda who: ()
    """What `check` should say of figures that are allowed, and were hardly meant."""


def reword_head(file: Typed) -> None:
    """As much as tells which game the file is for."""
    top = Sheet(file, _HEAD)
    top.spill(_WRAPPERS)
    if (party := top.inner("party")) and any(party.strange(words) for words in (_LISTS["heroes"], _LISTS["either"])):
        top.open(top.key("party") or "")
    for key in top.strange(f"party {_LISTS['heroes']}"):
        if (inner := top.inner(key)) and len(inner.values) == 1 and (names := inner.pop("names")):
            del top.values[key]
            top.add("heroes", names.items)
    for name, words in _HEAD.items():
        for key in top.strange(words):
            if isinstance(top.values[key].value, str):
                top.move(key, top, name)


def reword(file: Typed, game: Format, guesses: Guesses, shelf: Shelf | None, *, scene: bool) -> None:
    """`scene` is false for a party or a library. With a `shelf`, what is only named is looked for on it."""
    top = Sheet(file, top_keys(game))
    top.rename({**_TOP, **guesses.top})
    if scene:
        top.note(_PROSE, "secrets", labelled=False)
        top.note(_ASIDES, "secrets")
    else:
        top.rename({"summary": _PROSE})
    _join_casts(top, next(iter(game.casts)), shelf, scene)
    for key in ("zones", *game.casts):
        if (found := top.get(key)) and found.is_table:
            found.value = listed(Typed(found.value, found.place))
    for zone in top.each("zones", game.zone_block):
        zone.rename(_ZONE)
        zone.note(f"{_REMARKS} features", labelled=False)
        zone.note("terrain light lighting size")
    for at, (cast, kind) in enumerate(game.casts.items()):
        for block in top.each(cast, kind):
            if shelf and at == 0:
                guesses.shelved(block, shelf)
            _reword_block(block, guesses if at == 0 else Guesses())
    top.point(_TOP_ADVICE)
    for key in top.strange()[: limits.PROBLEMS]:
        if not slip(key, top_keys(game).values()) and (near := slip(key, " ".join(_LISTS.values()).split())):
            top.point({key: f'Did you mean "{near}"?'})


def _join_casts(top: Sheet, cast: str, shelf: Shelf | None, scene: bool) -> None:
    """Lists such as `[[enemies]]` join the game's first cast, in the file's order, each with its side."""
    sides = {key: side for key in top.values if (side := _side_of(top, key, cast))}
    if set(sides.values()) <= {"ours"}:
        return
    opposed = "foes" in sides.values()
    joined: list[Typed] = []
    for key, side in sides.items():
        found = top.values[key]
        if side == "heroes" and not any(item.is_table for item in found.items):
            top.add("heroes", top.values.pop(key).items)
            continue
        items = listed(found)
        if side == "either" and scene and not opposed and not all(map(_takes_a_side, items)):
            found.advice = f'"{key}" could be on either side. Call them [[heroes]] or [[foes]].'
            continue
        del top.values[key]
        side = "heroes" if side == "either" and opposed else side
        joined += (_sided(item, side, cast, shelf) if side in _SIDES else item for item in items)
    top.add(cast, joined)


def _side_of(top: Sheet, key: str, cast: str) -> str | None:
    if fold_key(key) == fold_key(cast):
        return "ours"
    if fold_key(key) in ("heroes", "party"):
        return "heroes" if any(item.is_table for item in top.values[key].items) else None
    return None if fold_key(key) in top.ours else meant(key, _LISTS)


def _takes_a_side(item: Typed) -> bool:
    if not item.is_table:
        return False
    block = Sheet(item)
    sorts = (block.values[key].text for key in block.strange(_SORT))
    return bool(block.strange(f"side {_BLOCK['side']}")) or any(meant(sort, _SIDES) for sort in sorts)


def _sided(item: Typed, side: str, cast: str, shelf: Shelf | None) -> Typed:
    if item.text:
        many = re.fullmatch(r"([0-9]{1,4}) ?[x×]? (.+)|(.+?) \(?[x×] ?([0-9]{1,4})\)?", item.text)
        item.become({"name": many[2] or many[3], "count": int(many[1] or many[4])} if many else {"name": item.text})
    if not item.is_table:
        return item
    block, name = Sheet(item), Sheet(item).get("name")
    placing = f"name count zone hidden alias notes {_BLOCK['count']} {_BLOCK['zone']} {_REMARKS}"
    if name and len(block.strange(placing)) == len(block.values):
        if side == "heroes":
            block.default("rolls", "table")
        elif shelf:
            names = {fold_key(each): each for each in shelf.entries(cast)}
            if source := names.get(fold_key(name.text)) or names.get(fold_key(name.text).removesuffix("s")):
                block.default("from", source)
                name.value = source
    if not _takes_a_side(item):
        block.default("side", side)
    return item


def _reword_block(block: Sheet, guesses: Guesses) -> None:
    block.spill("stats statistics derived secondary attributes characteristics defenses")
    block.rename(_BLOCK)
    for key in block.strange(_SORT):
        if block.get("side") is None and meant(block.values[key].text, _SIDES):
            block.move(key, block, "side")
    for key in block.strange("hero player pc is_hero is_player is_pc"):
        if isinstance((found := block.values[key]).value, bool):
            found.value = "heroes" if found.value else "foes"
            block.move(key, block, "side")
    block.respell("side", _SIDES)
    block.note(_REMARKS, labelled=False)
    guesses.block(block)
    block.note(_ON_EVERY_SHEET)
    block.point(_BLOCK_ADVICE)


def reword_armor(block: Sheet, name: str) -> None:
    """`Mail (3)` is 3, and a note of what is worn."""
    armor = block.get(name)
    if armor and (said := re.fullmatch(r"([^\d-]*)([0-9]+)(\D*)", armor.text)) and (said[1] + said[3]).strip("+"):
        block.add("notes", [Typed(f"Armor: {armor.text}", armor.place)])
        armor.value = int(said[2])


def reword_gauge(block: Sheet, name: str, others: str = "") -> None:
    """A figure with a maximum and a present value, however the two are told apart."""
    words = [name, *others.split()]
    most = " ".join(f"max_{word} {word}_max maximum_{word}" for word in words)
    present = block.strange(" ".join(f"current_{word} {word}_current" for word in words))
    block.rename({name: others})
    if (both := block.get(name)) and (said := re.fullmatch(r"([0-9]+) ?(?:/|of) ?([0-9]+)", both.text)):
        both.value = said[2]
        present.append(f"current {name}")
        block.values[present[-1]] = Typed(said[1], both.place)
    if block.strange(most) and not present and (key := block.key(name)):
        present = [key]
    for key in present:
        block.default("now", {})
        if now := block.inner("now"):
            block.move(key, now, name)
    block.rename({name: most})

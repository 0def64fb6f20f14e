"""Conan fights that never end, since nobody's weapon gets through anybody's armor."""

import sqlite3
from contextlib import closing

from encounter_tui.table.opening import begin
from encounter_tui.table.table import Table
from tests.playing import scene_of

_FIGHTER = """
[[combatants]]
name = "{name}"
count = {count}
side = "{side}"
zone = "Room {zone}"
vigor = 12
resolve = 9
armor = 12
skills = {{ melee = "13/2", parry = "11/1", acrobatics = "10/1" }}
attacks = [{{ name = "Sword", kind = "melee", reach = 2, damage = 4 }}]
"""
_TALENTS = """abilities = [
  "No Mercy", "Deft Blade", "Blood on Steel", "Killing Strike", "Murder in the Eyes",
  "Deflection", "Pantherish Twist", "Agile", "Hardy", "Courageous",
]
"""
"""Ten for each hero, of which eight bear on a sword fight."""


def encounter(zones, heroes, foes, talents=""):
    """That many heroes and foes in each zone."""
    parts = ['title = "The Long Night"\nsystem = "conan"\ndoom = 6\n']
    for zone in range(1, zones + 1):
        parts.append(f'[[zones]]\nname = "Room {zone}"\n' + (f'adjacent = ["Room {zone - 1}"]\n' if zone > 1 else ""))
        letters = chr(65 + zone // 26) + chr(97 + zone % 26)
        parts.append(_FIGHTER.format(name=f"{letters} reaver", count=heroes, side="heroes", zone=zone) + talents)
        parts.append(_FIGHTER.format(name=f"{letters} guard", count=foes, side="foes", zone=zone))
    return "".join(parts)


SMALL, GIFTED, LARGE = encounter(2, 1, 2), encounter(2, 1, 2, _TALENTS), encounter(40, 2, 3)
LARGE_GIFTED = encounter(40, 2, 3, _TALENTS)


def turn(table):
    """The commands of one turn: an attack on a foe in the same zone, with every default taken."""
    yield "next"
    who = table.state.acting
    target = next(other for other in table.state.able() if other.zone == who.zone and other.side != who.side)
    yield f"attack {target.ref}"
    while table.state.stack:
        yield table.state.frame.question(table.state).default.line


def played(text, commands, path):
    """Leaves a save of at least that many commands, between turns. It is played in memory, to be quick."""
    table = Table(begin(scene_of(text), "", None, 1))
    while table.save.head <= commands:
        for line in turn(table):
            table.submit(line)
    with closing(sqlite3.connect(path)) as copy:
        table.save._db.backup(copy)
    table.close()

"""Small encounters of the screen's own, so that a change to a bundled one changes no test here."""

YARD = """
title = "The Yard"
system = "conan"
momentum = 2
doom = 6
intro = "Rain on the cobbles."
secrets = ["The key is under the trough."]

[[zones]]
name = "Yard"
adjacent = ["Gate"]

[[zones]]
name = "Gate"
cover = 2

[[combatants]]
name = "Amra"
side = "heroes"
vigor = 12
resolve = 9
armor = 1
skills = { melee = "14/3", parry = "12/2" }
attacks = [{ name = "Axe", kind = "melee", reach = 2, damage = 6 }]

[[combatants]]
name = "Bran"
side = "heroes"
rolls = "table"

[[combatants]]
name = "Guard"
count = 2
side = "foes"
tier = "toughened"
vigor = 8
resolve = 7
armor = 1
# Only a 20 misses, and twelve dice do some damage.
skills = { melee = "19/1", parry = "9/1" }
attacks = [{ name = "Sword", kind = "melee", reach = 2, damage = 12 }]

[[combatants]]
name = "Lurker"
side = "foes"
zone = "Gate"
hidden = true
vigor = 5
"""

POOLS = """
title = "The Pit"
system = "crom"

[[combatants]]
name = "Amra"
side = "heroes"
dice = 12

[[combatants]]
name = "Bran"
side = "heroes"
dice = 8
"""

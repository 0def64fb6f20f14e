"""Actors of our own, in the shapes that Foundry's two Conan systems write."""

_SCORES = {"agi": 9, "awa": 8, "bra": 10, "coo": 8, "int": 7, "per": 8, "wil": 8}


def item(name, sort, text="", **system):
    return {"name": name, "type": sort, "system": {"description": {"value": f"<p>{text}</p>"}, **system}}


def _qualities(qualities):
    pairs = (each.partition(" ") for each in qualities)
    return {"value": [{"type": name, "label": name, "value": rating} for name, _, rating in pairs]}


def weapon(name, dice, *qualities, kind="melee", reach=2, equipped=True, **more):
    fields = {"weaponType": kind, "damage": {"dice": dice}, "range": reach, "qualities": _qualities(qualities)}
    return item(name, "weapon", **fields, equipped=equipped, broken=False, **more)


def attack(name, dice, *qualities, kind="melee", reach=2, **more):
    fields = {"attackType": kind, "damage": {"dice": dice}, "range": reach, "qualities": _qualities(qualities)}
    return item(name, "npcattack", **fields, **more)


def action(name, text="", sort="abilities"):
    return item(name, "npcaction", text, actionType=sort)


def talent(name, rank=1, text=""):
    return item(name, "talent", text, rank={"value": rank, "max": 3})


def spell(name, text="", difficulty=1, cost="1", duration="", momentum=(), alternative=()):
    effects = {"momentum": list(momentum), "alternative": list(alternative)}
    return item(name, "spell", text, difficulty={"value": difficulty}, cost=cost, duration=duration, effects=effects)


def _actor(name, sort, items, system):
    attributes = {} if sort == "watercraft" else {"attributes": {key: {"value": n} for key, n in _SCORES.items()}}
    stats = {"systemId": "conan2d20"}
    return {"name": name, "type": sort, "system": attributes | system, "items": list(items), "_stats": stats}


def foe(name, *items, tier="toughened", vigor=10, **more):
    health = {"physical": {"max": vigor}, "mental": {"max": 8}, "courage": 0}
    return _actor(name, "npc", items, {"type": tier, "skills": {"cmb": {"value": 2}}, "health": health, **more})


def hero(name, *items, **more):
    skills = {key: {"expertise": {"value": 3}, "focus": {"value": 2}} for key in ("mel", "acr", "ste", "sor", "dis")}
    return _actor(name, "character", items, {"skills": skills, "resources": {"fortune": {"value": 3}}, **more})


def ship(name, *items, structure=8, breaks=2, crew=30, **more):
    health = {"physical": {"max": structure, "wounds": {"max": breaks}}}
    return _actor(name, "watercraft", items, {"health": health, "armor": 1, "crew": {"max": crew}, **more})


def marsh():
    """In the order of their names, as a pack gives them."""
    return [
        foe(
            "Fen widow",
            attack("Claws", 5, "viciousx 1", size="monstrous"),
            action("Fear 2"),
            action("Inured to Cold, Fear, and Pain"),
            action("Mud skin", "When she is hit with fire, the mud bakes and she moves no more this round."),
            action("Reed whisper", "She knows all that is said in the marsh."),
            action("Drag under", "Spend 2 Doom: a foe tests @cst[Athletics,2] or takes [[/r 3dp]]{3§}.", "doom"),
            spell(
                "Marsh light",
                "A pale flame leads the unwary astray.",
                difficulty=2,
                duration="One scene",
                momentum=[{"type": "Brighter", "difficulty": "2", "effect": "It is seen a mile off."}],
                alternative=[{"type": "Snuff", "difficulty": 1, "effect": "Every torch goes out."}],
            ),
            tier="nemesis",
            vigor=14,
            tags={"value": ["horror", "undead"]},
        ),
        ship("Heron", weapon("Bolt thrower", 5, kind="ranged", reach="long"), crew=6, maneuever=2),
        hero(
            "Oda Marrow",
            weapon("Unarmed", 2, "improvised", "stun", reach=1),
            weapon("Eel spear", 4, "piercingx 1", reach=3, size="twoHanded"),
            talent("No Mercy", 2),
            talent("Reed walker", text="She may reroll a die on a Stealth test in reeds."),
            item("Sprint", "action"),
        ),
        foe("Peat cutter", attack("Spade", 4, size="2H"), tier="minion", vigor=5, isMob=True, mobCount=2),
        foe("Peat cutter", attack("Spade", 5, size="2H")),
    ]

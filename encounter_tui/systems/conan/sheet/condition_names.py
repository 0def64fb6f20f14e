"""The names of the conditions, which qualities and abilities speak of."""

BLIND, BURNING, CONFIDENT, DAZED, EXPLOITING = "blind", "burning", "confident", "dazed", "exploiting"
GRAPPLED, GUARD_BROKEN, PERSISTENT, PRONE, READY = "grappled", "guard broken", "persistent", "prone", "ready"
RECOVERING, SPRINTING, STAGGERED, UNAWARE = "recovering", "sprinting", "staggered", "unaware"
HINDERED, POISONED, DEAF = "hindered", "poisoned", "deaf"
LISTED = (
    *(DAZED, HINDERED, STAGGERED, POISONED, PRONE, GRAPPLED, BURNING, BLIND, DEAF),
    *(GUARD_BROKEN, UNAWARE, PERSISTENT),
)
"""Those in the GM's pick list."""
FROM_ACTIONS = (SPRINTING, CONFIDENT, RECOVERING, READY, EXPLOITING)

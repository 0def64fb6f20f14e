"""Characters and creatures: their skills, gear and spells, their wounds, and the effects that they are under."""

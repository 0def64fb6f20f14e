"""How creatures take things: reaction rolls and morale, on 3d6."""

"""A turn in a fight: the attack, the parry or dodge, the riposte, and their odds."""

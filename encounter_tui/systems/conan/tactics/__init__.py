"""Plain tactics, which play a foe's turn in a live game and both sides of a simulated fight.

They decide from the state alone and remember nothing, so a turn can stop anywhere and be taken up again.
"""

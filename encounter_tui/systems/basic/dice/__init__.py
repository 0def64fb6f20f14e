"""The d100: what a chance is made of, how a roll is asked for, and the tests outside a blow."""

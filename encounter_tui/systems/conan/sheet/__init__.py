"""What a paper sheet lists: skills, weapons and their qualities, conditions and abilities."""

"""The ids that stand for no word."""

END = -1  # of a unit; windows never cross it
PUNCTUATION = -2  # phrases never cross it

"""Why a cell is certain, and why a board is inconsistent.

The reasoning takes any `System`, and knows a cell only as a variable. `explanation` and `verdict`
put a board to it, and `phrases` and `wording` say what it found.
"""

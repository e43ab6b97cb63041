"""The ways of choosing a guess that are proved to lose nothing.

`forced` finds a guess that cannot be avoided. `endgame` plays perfectly: it finds the `regions`,
has `listing` write out their layouts, and runs the `search` over them, within a cap on `effort`.
"""

"""Choosing the best guess.

`choice.choose` tries the methods of `exact`, then those of `lookahead`, and fills a `Ranking`.
`analysis` turns that into moves, and `advice` adds the reason.
"""

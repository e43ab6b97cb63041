"""Boards as text: links, game IDs, and grids of any symbols.

`grid` is the pipeline for grids. It takes the `prose`, the `rules`, the `header` and the `labels`
off the rows, splits those into `cells`, and tries the `meanings` that the table of `conventions`
leaves open. Where a step has two ways to go it passes both on, and the numbers decide.
"""

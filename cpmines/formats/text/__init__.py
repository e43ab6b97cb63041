"""Boards as text: links, game IDs, and grids of any symbols, whose pipeline is in `grid`."""

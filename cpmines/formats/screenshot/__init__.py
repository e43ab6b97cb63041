"""A screenshot of a game, or of a part of one."""

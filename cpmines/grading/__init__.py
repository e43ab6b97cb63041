"""Judging a player's clicks, by what the player could see."""

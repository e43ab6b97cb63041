"""Seeded games in bulk: playing them, keeping their results, and spreading them over a cluster."""

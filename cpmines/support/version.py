"""The release. It is in the source, since the metadata of an installed clone can be stale."""

VERSION = "2.0.0"
"""Raise it with any change to how a seeded game goes: results files and clusters compare it."""

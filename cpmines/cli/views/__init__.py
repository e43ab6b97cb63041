"""Answers as lines of text for a terminal. A view returns its lines, and prints nothing."""

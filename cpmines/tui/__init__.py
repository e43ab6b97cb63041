"""The game in a terminal: a Textual app that draws the scenes of a play session."""

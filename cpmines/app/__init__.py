"""What the front ends share: all but the drawing. Nothing here knows of keys, options or files."""

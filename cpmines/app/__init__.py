"""What the front ends share: all but the drawing. Nothing here names a key or an option."""

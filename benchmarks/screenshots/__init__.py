"""Screenshots: drawing them, fitting the networks that read them, and judging the reader."""

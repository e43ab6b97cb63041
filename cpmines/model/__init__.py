"""A board as a system of equations, and what every engine does with one before it solves.

Only `boards` knows of grids. The other modules take any `System`.
"""

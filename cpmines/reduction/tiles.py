"""The pieces that grids are made of. `pieces` says how to read their pictures."""

from cpmines.reduction.pieces import Piece, Tile

# The layered style's tiles are six rows high.
CROSS = Tile(
    "CROSS",
    """
    ...1b1
    111222
    a1AaBA
    1112b2
    ...111
    ...1B1
    """,
    purpose="takes one signal across another",
    inputs="WN",
    outputs="ES",
    table={"00": "00", "01": "01", "10": "10", "11": "11"},
    mines=4,
)
SPLIT = Tile(
    "SPLIT",
    """
    ...1a1
    11*11*
    a1A11A
    111a11
    ..*11*
    ...1A1
    """,
    purpose="ties a band to its variable",
    inputs="WN",
    outputs="ES",
    table={"00": "00", "11": "11"},
    mines=7,
)
WIRE = Tile(
    "WIRE",
    """
    .......
    11*1*11
    a1A1a1A
    11*1*11
    .......
    .......
    """,
    purpose="carries a signal east",
    inputs="W",
    outputs="E",
    table={"0": "0", "1": "1"},
    mines=6,
)
INVERT = Tile(
    "INVERT",
    """
    .......
    1111**1
    a1Aa11a
    1111*A2
    ....1a1
    ....***
    """,
    purpose="negates a signal",
    inputs="W",
    outputs="E",
    table={"0": "1", "1": "0"},
    mines=9,
)
TURN = Tile(
    "TURN",
    """
    .......
    11**...
    a1A1*..
    111a*..
    ..111..
    ..1A1..
    """,
    purpose="turns a signal south",
    inputs="W",
    outputs="S",
    table={"0": "0", "1": "1"},
    mines=6,
)
DOWN = Tile(
    "DOWN",
    """
    ..1a1..
    ..111..
    ..1A1..
    ..1a1..
    ..111..
    ..1A1..
    """,
    purpose="carries a signal south",
    inputs="N",
    outputs="S",
    table={"0": "0", "1": "1"},
    mines=2,
)
OR = Tile(
    "OR",
    """
    ..1b1..
    1*2**11
    a2NQo1O
    12P3*11
    .***...
    .......
    """,
    purpose="gives 1 if either input is 1",
    inputs="WN",
    outputs="E",
    table={"00": "0", "01": "1", "10": "1", "11": "1"},
    mines=11,
)
SPACER = Tile(
    "SPACER",
    """
    ...
    111
    a1A
    111
    ...
    ...
    """,
    purpose="carries a signal a short way",
    inputs="W",
    outputs="E",
    table={"0": "0", "1": "1"},
    mines=1,
)

# The NOT gate of Thieme and Basten: its numbers read 3, 5, 3.
NOT = Tile(
    "NOT",
    """
    *1*
    a1A
    *1*
    """,
    purpose="negates a signal, with no wires",
    inputs="W",
    outputs="E",
    table={"0": "1", "1": "0"},
    mines=5,
    wired=False,
)

# That gate with a corner opened, whose number forces a mine on the output cell `A`.
END = Tile(
    "END",
    """
    ...
    *1*
    a1A
    *11
    ...
    ...
    """,
    purpose="demands that its input be 0",
    inputs="W",
    outputs="",
    table={"0": ""},
    mines=4,
)

# The compact style's are seven high. A clause runs east, and a variable south.
PASS = Tile(
    "PASS",
    """
    ...1b1
    111222
    a1AaBA
    111222
    ...*b*
    ...111
    ...1B1
    """,
    purpose="takes a clause past a variable",
    inputs="WN",
    outputs="ES",
    table={"00": "00", "01": "01", "10": "10", "11": "11"},
    mines=6,
)
POS = Tile(
    "POS",
    """
    ...1b1
    1**11*
    a*Op*O
    1111*1
    .1qn*.
    .1Qq1*
    .*12B1
    """,
    purpose="ORs a variable into a clause",
    inputs="WN",
    outputs="ES",
    table={"00": "00", "01": "11", "10": "10", "11": "11"},
    mines=13,
)
NEG = Tile(
    "NEG",
    """
    ...1b1
    1**2**
    a*NQ1q
    1233*1
    .1Po*.
    .1pP2*
    .*12B1
    """,
    purpose="ORs a negated variable into a clause",
    inputs="WN",
    outputs="ES",
    table={"00": "10", "01": "01", "10": "10", "11": "11"},
    mines=15,
)

TILES = (CROSS, SPLIT, WIRE, INVERT, TURN, DOWN, OR, SPACER, NOT, END, PASS, POS, NEG)

# The ends of wires. `A` faces a port that receives, and `a` one that sends.
HEAD = Piece("HEAD", "1A1", mines=1)
FOOT = Piece("FOOT", "1a1 ***", mines=3)
START = Piece("START", "1 A 1", mines=1)
START_FALSE = Piece("START_FALSE", "11 1A 11", mines=1)
END_TRUE = Piece("END_TRUE", "11 a1 11", mines=0)

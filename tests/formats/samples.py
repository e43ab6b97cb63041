"""One small position in every text format. In these tests "/" ends a line."""

import cpmines
from tests.boards import players_board

POSITION = "HHH/12H/01H"
COUNTED, UNCOUNTED = players_board(POSITION, 2), players_board(POSITION)
GRIDS = {
    "readfile": ("2/UUU/12U/B1U", COUNTED),
    "readfile with a flag": ("1/UUU/12U/B1M", players_board("HHH/12H/01F", 2)),
    "readfile with no count": ("UUU/12U/B1U", UNCOUNTED),
    "mine": ("3x3x2/HHH/12H/01H", COUNTED),
    "mine with no count": ("3x3x?/HHH/12H/01H", UNCOUNTED),
    "puzzle": ("2/3/.../12.", players_board("HHH/12H")),
    "typed": (".../12./01!", players_board("HHH/12H/01F")),
    "typed with a total": ("2/.../12./01!", players_board("HHH/12H/01F", 2)),
    "kata": ("? ? ?/1 2 ?/0 1 x", players_board("HHH/12H/01F")),
    "minesweepr": ("xxx/12x/.1*", players_board("HHH/12H/01F")),
    "tatham text": ("???/12?/-1*", players_board("HHH/12H/01F")),
    "csv": ("11,11,11/1,2,11/0,1,9", players_board("HHH/12H/01F")),
    "csv with mines left": ("#mines 1/11,11,11/1,2,11/0,1,10", players_board("HHH/12H/01F", 2)),
}
SAMPLES = GRIDS | {
    "dzn": (
        "% A corner/r = 3; c = 3;/game = array2d(1..r, 1..c, [/X,X,X,/1,2,X,/0,1,X,]);",
        UNCOUNTED,
    ),
    "json": ('{"board": "xxx 12x .1x",/"total_mines": 2}', COUNTED),
    "link": ("index.html?board=3x3x2&analysis=adadaaacUlsSblS", COUNTED),
    "code": ("adadaaacUmSc2", players_board("HHH/12H/01F", 2)),
    "tatham": ("3x3:0,2,u808", COUNTED),
    "tatham masked": (
        "9x9:4,4,m00b7d48a3e0231c419200",
        players_board(
            "HHHHHHHHH/" * 2 + "HHH423HHH/HHH203HHH/HHH103HHH/HHH224HHH" + "/HHHHHHHHH" * 3, 35
        ),
    ),
    "discord": (
        "||:boom:||||:one:||||:zero:||/:one::two:||:one:||/:zero::one:||:boom:||",
        COUNTED,
    ),
}


def text_of(lines):
    return lines.replace("/", "\n") + "\n"


def parse(lines, **options):
    return cpmines.parse_board(text_of(lines), **options)

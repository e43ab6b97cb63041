import gzip
from contextlib import suppress
from itertools import permutations, product

import pytest
from hypothesis import given, settings, strategies as st

from cpmines import Formula, InputError, parse_formula, read_formula
from cpmines.reduction import dimacs

PLAIN = b"c a comment\np cnf 3 2\n1 -2 0\n2 3 0\n"
PACKED = gzip.compress(PLAIN, mtime=0)  # A time in a test's name would differ between workers.


@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        PLAIN.rstrip(),
        PLAIN.replace(b"\n", b"\r\n"),
        PLAIN + b"%\n0\n\n",
        PLAIN.decode().encode("utf-16"),
        PACKED,
        b"\xef\xbb\xbfc caf\xc3\xa9\n  p  cnf\t3  2 \n 1\n-2\nc between\n0 2 3\n0\nc after",
        b"c caf\xe9\np cnf 3 2\n+1 -2 0 2 3",
    ],
)
def test_dimacs_as_it_comes(text, tmp_path):
    (tmp_path / "f.cnf").write_bytes(text)
    assert read_formula(tmp_path / "f.cnf") == Formula(3, [[1, -2], [2, 3]])


def test_no_clauses_and_empty_clauses():
    assert parse_formula("p cnf 2 0\n\n") == Formula(2, [])
    assert parse_formula("p cnf 2 2\n0\n1 0") == Formula(2, [[], [1]])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("c only this", "holds no formula"),
        ("c\n1 2 0", "line 2, column 1: expected a header"),
        ("p cnf 3\n1 0", "line 1, .*not 'p cnf 3'"),
        ("p wcnf 1 1\n1 1 0", "expected a header"),
        ("p cnf " + "9" * 5000 + " 1\n1 0", "expected a header"),
        ("p cnf 2 1\nc\n1 x 0", "line 3, column 3: expected a literal.*'x'"),
        ("p cnf 2 1\n1 2.5 0", "line 2, column 3: .*'2.5'"),
        ("p cnf 2 1\n1-2 0", "line 2, column 1: .*'1-2'"),
        ("p cnf 2 1\n1 -0 0", "line 2, column 3"),
        ("p cnf 2 1\n" + "1" * 5000 + " 0", "line 2, column 1"),
        ("p cnf 2 2\n1 0\n2 -3 0", "line 3, column 3: literal -3 is past the 2 variables"),
        ("p cnf 2 3\n1 0\n2", "line 1, .*declares 3 clauses, but the file holds 2, the last"),
        ("p cnf 2 1\n1 0 2 0", "declares 1 clause, but the file holds 2"),
        ("p cnf 2 999999999999\n1 0", "declares 999,999,999,999 clauses"),
        ("p cnf 1 1\n1 0\np cnf 1 1", "line 3, .*second header"),
        (PACKED[:-9], "damaged"),
    ],
    ids=lambda value: repr(value[:20]) if isinstance(value, str) else "gzip",
)
def test_a_malformed_file_gets_its_line_and_cause(text, message):
    with pytest.raises(InputError, match=message):
        parse_formula(text)


def test_a_gzip_bomb_is_not_unpacked():
    # The end is damaged, so to read that far would give another message.
    bomb = gzip.compress(b" " * (dimacs.MAX_BYTES // 10)) * 5000 + b"\x1f\x8bdamage"
    with pytest.raises(InputError, match="past the limit of 20 MB"):
        parse_formula(bomb)


SCRAPS = [b"", b"-", b"0", b"%", b"p", b"c", b"\n", b"\r", b" ", b"\xff", b"\0", b"9" * 20, b"\x1c"]


@settings(max_examples=500)
@given(
    scraps=st.lists(st.sampled_from(SCRAPS) | st.binary(max_size=2), min_size=1, max_size=3),
    cuts=st.lists(
        st.tuples(st.integers(0, len(PACKED)), st.integers(0, 3)), min_size=3, max_size=3
    ),
)
def test_a_mutated_file_raises_nothing_but_input_errors(scraps, cuts):
    for clean, order in product((PLAIN, PACKED), permutations(cuts)):
        data = bytearray(clean)
        for scrap, (place, length) in zip(scraps, order, strict=False):
            start = place % (len(data) + 1)
            data[start : start + length] = scrap
        with suppress(InputError):
            assert isinstance(parse_formula(bytes(data)), Formula)

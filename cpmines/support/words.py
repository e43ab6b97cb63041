"""Counts, chances and lists as text, written the same way in every message."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction


def counted_noun(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def listed(items: Sequence[str], conjunction: str = "and") -> str:
    if len(items) <= 1:
        return "".join(items)
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}"


def size_text(rows: int, cols: int, total: int | None) -> str:
    """Such as "30x16/99", or "30x16" with no total."""
    return f"{cols}x{rows}" if total is None else f"{cols}x{rows}/{total}"


def digits(count: int) -> str:
    """A count in decimal, however long: `str` refuses an integer of over 4,300 digits."""
    return format(Decimal(count), "f")


def ratio(exact: Fraction) -> str:
    """Such as "5/28", "0" or "1", however long."""
    parts = exact.as_integer_ratio() if exact.denominator > 1 else [exact.numerator]
    return "/".join(map(digits, parts))


def decimals(exact: Fraction, places: int) -> str:
    """A chance to so many decimals, which reads 0 or 1 only if it is exactly that."""
    one = 10**places
    units, sign = round(exact * one), ""
    if 0 < exact < 1 and units in (0, one):
        units, sign = (1, "<") if units == 0 else (one - 1, ">")
    return f"{sign}{units // one}.{units % one:0{places}}"


def percent(chance: float, decimals: int = 1) -> str:
    """A chance as a percentage which reads 0% or 100% only if it is exactly that."""
    if chance in (0, 1):
        return f"{chance:.0%}"
    step = 10.0**-decimals
    if 100 * chance < step:
        return f"<{step:.{decimals}f}%"
    if 100 * chance > 100 - step:
        return f">{100 - step:.{decimals}f}%"
    return f"{chance:.{decimals}%}"

"""Numbers, intervals and comparisons as a sentence gives them."""

import math
import re
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    pass

SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def number(value: float, digits: int = 3) -> str:
    """A few significant digits, with powers of ten only for the very large and very small."""
    if math.isnan(value):
        return "–"
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    if value and not 1e-3 <= abs(value) < 10**digits - 0.5:
        return from_log(math.log(abs(value)), digits, "−" if value < 0 else "")
    return f"{value:#.{digits}g}".rstrip(".").replace("-", "−") if value else "0"


def from_log(log: float, digits: int = 3, sign: str = "") -> str:
    """A number given by its natural log, which may be beyond a float's range."""
    if not math.isfinite(log):
        return number(math.exp(log))
    power = math.floor(log / math.log(10) + 1e-12)
    mantissa = round(10 ** (log / math.log(10) - power), digits - 1)
    if mantissa >= 10:
        mantissa, power = 1.0, power + 1
    if -3 <= power < 5:
        return f"{sign}{mantissa * 10.0**power:,.{max(digits - 1 - power, 0)}f}"
    return f"{sign}{mantissa:.{digits - 1}f} × 10{str(power).translate(SUPERSCRIPT)}"


def decimals(scale: float) -> int:
    """That give a number of this size two digits of its own."""
    return int(min(max(1 - math.floor(math.log10(scale)), 0), 12)) if 0 < scale < math.inf else 2


def fixed(value: float, places: int = 2) -> str:
    return f"{value:z,.{places}f}".replace("-", "−") if math.isfinite(value) else number(value)


def ends(row: Any, name: str, places: int | None = None) -> list[str]:
    """An estimate and the ends of its interval, by default with as many digits as they bear."""
    values = [row[name + end] for end in ("", "_low", "_high")]
    places = decimals(values[2] - values[1]) if places is None else places
    return [fixed(value, places) for value in values]


def with_interval(row: Any, name: str, form: str, places: int | None = None) -> str:
    """An estimate, and the `form` of its interval if it has one."""
    value, *limits = ends(row, name, places)
    is_missing = math.isnan(row[f"{name}_low"]) and math.isnan(row[f"{name}_high"])
    return value if is_missing else value + form.format(*limits)


def interval(row: Any, name: str) -> str:
    """The unitless estimate `name` of a table's row, with its interval."""
    return with_interval(row, name, " (95% interval {} to {})", 2)


def measured(row: Any, name: str) -> str:
    """The same for an estimate in the data's units, whose size is anybody's guess."""
    return with_interval(row, name, " (95% interval {} to {})")


def listed(items: Iterable[str]) -> str:
    *others, last = [*items] or [""]
    return f"{', '.join(others)} and {last}" if others else last


def capital(text: str) -> str:
    """Unlike `str.capitalize`, it leaves "SD" alone."""
    return text[:1].upper() + text[1:]


def plain(label: str) -> str:
    return label.replace("_", " ")


def with_names(text: str, cues: Mapping[str, str]) -> str:
    return re.sub("[Cc]ue ([AB])", lambda cue: cues.get(f"cue_{cue[1].lower()}", cue[0]), text)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def group_name(group: str) -> str:
    return plain(group if group[:1].isalpha() else f"group {group}")


def group_label(group: str, participants: int) -> str:
    count = counted(participants, "participant")
    return count if group == "all" else f"{capital(group_name(group))}, {count}"


def probability(p: float) -> str:
    """As the APA writes it."""
    if math.isnan(p):
        return number(p)
    return "< .001" if p < 0.001 else "> .999" if p >= 0.9995 else f"{p:.3f}"[1:]


def p_value(p: float) -> str:
    return f"p = {probability(p)}".replace("= <", "<").replace("= >", ">")


def percent(share: float) -> str:
    return f"{share:.1%}" if share < 0.1 or 0.99 < share < 1 else f"{share:.0%}"

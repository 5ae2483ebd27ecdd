"""What DeepLabCut writes: for each frame and body part, a pixel and a likelihood."""

import re

PLAIN = ["frame", "x", "y", "likelihood"]  # second names, where there is one body part
UNKNOWNS = (
    "CHOOSE_FPS is the frames a second, CHOOSE_SCALE the pixels a metre, and CHOOSE_LEFT and "
    "CHOOSE_BOTTOM the pixel of the room's corner (0, 0). A video's y runs downward."
)


def tracker_header(rows: list[list[str]]) -> tuple[list[str], int] | None:
    """Three or four rows give names such as `nose_x`. With the rows up to its end."""
    firsts = [row[0].strip().casefold() for row in rows]
    if "scorer" not in firsts or "coords" not in firsts[(top := firsts.index("scorer")) : top + 4]:
        return None
    depth = firsts.index("coords", top) + 1
    names = ["_".join(map(str.strip, parts)) for parts in zip(*rows[top + 1 : depth], strict=False)]
    return ["frame", *names[1:]], depth


def body_parts(header: list[str]) -> list[str]:
    return [name.removesuffix("_likelihood") for name in header if name.endswith("_likelihood")]


def likelihood_of(column: str) -> str | None:
    """The column that says how sure the tracker was of this coordinate."""
    found = re.fullmatch(r"(\w[\w -]*_)?[xy]", column, re.IGNORECASE)
    return f"{found[1] or ''}likelihood" if found else None


def in_seconds_and_metres(part: str) -> dict[str, str]:
    """`columns` for one body part, with the UNKNOWNS left to fill in."""
    x, y = (name if name.isidentifier() else f"`{name}`" for name in (f"{part}_x", f"{part}_y"))
    return {
        "t": "frame / CHOOSE_FPS",
        "x": f"({x} - CHOOSE_LEFT) / CHOOSE_SCALE",
        "y": f"(CHOOSE_BOTTOM - {y}) / CHOOSE_SCALE",
    }

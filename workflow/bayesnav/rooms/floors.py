"""The floor of a room as a polygon: what its walls enclose, less its obstacles."""

from collections.abc import Sequence

import shapely

THICKNESS = 1e-4  # of an inner wall, as a share of the room's perimeter
SLIVER = 0.02  # of the floor: so little may be shut off, as behind a card in a circle
Outline = Sequence[complex]


def _shape(points: Outline) -> shapely.Geometry:
    pairs = [(point.real, point.imag) for point in points]
    return shapely.Polygon(pairs) if len(pairs) > 2 else shapely.LineString(pairs)


def _parts(outline: Outline, obstacles: Sequence[Outline]) -> list[shapely.Polygon]:
    room = _shape(outline)
    solids = [
        _shape(own).buffer(THICKNESS * room.length, join_style="mitre", cap_style="square")
        for own in obstacles
    ]
    free = room.difference(shapely.union_all(solids)) if solids else room
    return sorted(shapely.get_parts(free), key=lambda part: -part.area)


def floor_of(outline: Outline, obstacles: Sequence[Outline]) -> shapely.Polygon:
    return _parts(outline, obstacles)[0]


def fault_of(outline: Outline, obstacles: Sequence[Outline]) -> str:
    room = _shape(outline)
    if not all(_shape(own).is_valid for own in (outline, *obstacles)):
        return "some sides cross. Give the corners in their order."
    if not all(room.buffer(0.01 * room.length).covers(_shape(own)) for own in obstacles):
        return "an obstacle lies outside the room. Give it in the room's own coordinates."
    inside = room.buffer(1e-7 * room.length)
    if any((own & inside).length < 0.9 * own.length for own in map(_shape, obstacles)):
        return "an obstacle is hidden behind a wall. Move it a little into the room."
    first, *others = _parts(outline, obstacles)
    if first.is_empty or sum(part.area for part in others) > SLIVER * room.area:
        return "the obstacles shut off a part of the floor. Leave a way through."
    return ""

"""Globs with fields, such as `data/{group}/sub-{participant}_run-*.csv`."""

import re

FIELD = r"\{([^\W\d]\w*)\}"


def as_glob(pattern: str) -> str:
    return re.sub(rf"\*?(?:{FIELD}\*?)+", "*", pattern)


def fields_of(path: str, pattern: str) -> dict[str, str] | None:
    """Each field's value, or None if the path does not match. A field takes as little as it can.

    >>> fields_of("data/old/P01_homing_2.csv", "data/{group}/{participant}_*.csv")
    {'group': 'old', 'participant': 'P01'}
    """
    seen = set()

    def translate(token: re.Match[str]) -> str:
        if name := token[1]:
            again = name in seen
            seen.add(name)
            return f"(?P={name})" if again else f"(?P<{name}>[^/]+?)"
        if len(token[0]) > 2 and token[0].startswith("["):
            return "[" + re.escape(token[0][1:-1]).replace("\\-", "-").replace("!", "^", 1) + "]"
        wild = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}
        return wild.get(token[0]) or re.escape(token[0])

    expression = re.sub(rf"{FIELD}|\*\*/?|\[!?.[^]]*\]|.", translate, pattern)
    found = re.fullmatch(expression, path, re.IGNORECASE)
    return found.groupdict() if found else None

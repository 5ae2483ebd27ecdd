"""docs/reference.md, from the schema: `python -m bayesnav.reference > docs/reference.md`.

A setting's description is the comment on its line, or on the line above.
"""

import inspect
import json
import re
from collections.abc import Iterator
from typing import Any, get_args

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from bayesnav.config import Study
from bayesnav.ingest.settings import Dataset
from bayesnav.rooms.settings import SPECIES, Body

INTRODUCTION = """# Config reference

Generated from the schema by `python -m bayesnav.reference`. [Configuration](configuration.md)
explains columns, formulas and how files are read. Where a list is expected, one value will do.
"""
LIMITS = {"minimum": "≥", "exclusiveMinimum": ">", "maximum": "≤", "exclusiveMaximum": "<"}
WORDS = {"string": "text", "integer": "whole number", "boolean": "true or false"}


def _sections(annotation: Any) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from _sections(argument)


def _title(model: type[BaseModel]) -> str:
    words = re.sub("(?<=.)([A-Z])", r" \1", model.__name__).capitalize()
    return (
        f"{words} of {model.__module__.split('.')[1].replace('_', ' ')}"
        if words == "Simulation"
        else words
    )


def _description(model: type[BaseModel], key: str) -> str:
    for owner in (base for base in model.__mro__ if key in vars(base).get("__annotations__", {})):
        found = re.search(rf"(?:    # (.*)\n)?    {key}: (?:.*  # (.*))?", inspect.getsource(owner))
        if found and (text := found[2] or found[1]):
            return re.sub(r"^[a-z](?=[a-z ])", lambda first: first[0].upper(), text).rstrip(".")
    raise LookupError(f"{model.__name__}.{key} needs a comment.")


def _values(schema: dict[str, Any]) -> str:
    if options := schema.get("anyOf") or schema.get("oneOf"):
        return " or ".join(dict.fromkeys(filter(None, map(_values, options))))
    if "$ref" in schema or schema.get("type") == "null":
        return ""
    if "enum" in schema or "const" in schema:
        return ", ".join(f"`{value}`" for value in schema.get("enum") or [schema["const"]])
    if "prefixItems" in schema:
        return f"{len(schema['prefixItems'])} numbers"
    if schema.get("type") in ("array", "object"):
        inner = _values(schema.get("items") or schema.get("additionalProperties") or {})
        return f"{'list' if schema['type'] == 'array' else 'by name'}{f': {inner}' * bool(inner)}"
    limits = ", ".join(f"{sign} {schema[key]:,}" for key, sign in LIMITS.items() if key in schema)
    return f"{WORDS.get(kind := schema.get('type', ''), kind)} {limits}".strip()


def _rows(model: type[BaseModel]) -> Iterator[str]:
    schemas = model.model_json_schema(by_alias=False)["properties"]
    for key, field in model.model_fields.items():
        if (
            model is not Dataset
            and issubclass(model, Dataset)
            and key in Dataset.model_fields
            and key not in vars(model).get("__annotations__", {})
        ):
            continue
        default = None if field.is_required() else field.get_default(call_default_factory=True)
        shown = json.dumps(to_jsonable_python(default), ensure_ascii=False).replace('"', "")
        plain = (
            default not in (None, "", [], {})
            and not isinstance(default, BaseModel)
            and len(shown) < 70
        )
        sections = [s for s in dict.fromkeys(_sections(field.annotation)) if s.model_fields]
        links = " or ".join(
            f"[{_title(s)}](#{_title(s).lower().replace(' ', '-')})" for s in sections
        )
        values = ": ".join(filter(None, [_values(schemas[key]), links]))
        if model is Body and key in SPECIES["rats"]:
            shown = "; ".join(f"{name} {own[key]}" for name, own in SPECIES.items() if key in own)
            plain = True
        cells = (
            f"`{field.alias or key}`",
            values,
            f"`{shown}`" if plain else "required" * field.is_required(),
            _description(model, key),
        )
        yield f"| {' | '.join(cells)} |"


def reference() -> str:
    models: list[type[BaseModel]] = [Study, Dataset]
    for model in models:
        for field in model.model_fields.values():
            models += [
                s
                for s in dict.fromkeys(_sections(field.annotation))
                if s not in models and s.model_fields
            ]
    parts = [INTRODUCTION]
    for model in models:
        notes = [inspect.cleandoc(model.__doc__ or "")]
        notes += (
            ["It also takes the keys of a [dataset](#dataset)."]
            if model is not Dataset and issubclass(model, Dataset)
            else []
        )
        table = "\n".join(
            ["| Key | Values | Default | Meaning |", "|---|---|---|---|", *_rows(model)]
        )
        parts.append(
            "\n\n".join(filter(None, [f"## {_title(model)}", " ".join(filter(None, notes)), table]))
            + "\n"
        )
    return "\n".join(parts)


if __name__ == "__main__":
    print(reference(), end="")

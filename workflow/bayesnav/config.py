"""Load config.yaml, and refuse it in plain words where it is wrong."""

import os
import re
import reprlib
from collections.abc import Mapping, Sequence
from functools import reduce
from itertools import chain
from operator import or_
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Self

import yaml
from pydantic import BeforeValidator, Field, ValidationError, model_validator
from pydantic_core import ErrorDetails

from bayesnav.core.declarations import kinds
from bayesnav.core.errors import InputError
from bayesnav.core.settings import Settings, Text, as_list, refusal
from bayesnav.planning.settings import Plan
from bayesnav.rooms.settings import Experiment

DATASETS = {name: kind.settings for name, kind in kinds().items() if kind.section == "datasets"}
KINDS = ", ".join(DATASETS)
if TYPE_CHECKING:
    AnyDataset = Any
else:
    AnyDataset = Annotated[reduce(or_, DATASETS.values()), Field(discriminator="kind")]
NAME = r"\w[\w-]{0,99}"
DEVICES = r"con|prn|aux|nul|(com|lpt)\d"
MOST_VALUES = 100_000  # in a config, with its anchors written out
RESERVED_NAMES = ("papers", "logs", "validation")  # folders of the study's own under results/


class Figures(Settings):
    width_mm: Annotated[float, Field(ge=60, le=400)] | None = None
    """Of every figure. By default each has its own, up to 178."""
    font: Text = "DejaVu Sans"
    """An installed one, such as Arial."""


class Study(Settings):
    seed: Annotated[int, Field(ge=0)] = 1
    """Of every simulation; tables are the same at any core count."""
    datasets: dict[str, AnyDataset] = Field(default_factory=dict)
    """Experiments to analyse."""
    rooms: dict[str, Experiment] = Field(default_factory=dict)
    """Predictions of the image-computable observer."""
    plans: dict[str, Plan] = Field(default_factory=dict)
    """Experiments to plan."""
    figures: Figures = Figures()
    """How they look."""
    data_mirrors: Annotated[list[str], BeforeValidator(as_list)] = Field(default=["../shared/data"])
    """Folders to search for public data; a missing one is ignored."""
    download: bool = True
    """False forbids the network."""

    @property
    def entries(self) -> dict[str, Settings]:
        return {**self.datasets, **self.rooms, **self.plans}

    @property
    def kinds(self) -> dict[str, str]:
        found = {name: dataset.kind for name, dataset in self.datasets.items()}
        return found | dict.fromkeys(self.rooms, "rooms") | dict.fromkeys(self.plans, "plan")

    @property
    def pilots(self) -> dict[str, str]:
        return {name: plan.pilot for name, plan in self.plans.items() if plan.pilot}

    @model_validator(mode="after")
    def entries_agree(self) -> Self:
        taken = set(RESERVED_NAMES)
        for section in ("datasets", "rooms", "plans"):
            for name in getattr(self, section):
                if not re.fullmatch(NAME, name):
                    raise refusal(
                        "a name becomes a folder, so use only letters, digits, _ and -. "
                        "Free text goes in `title`.",
                        f"{section}.{name}",
                    )
                if os.name == "nt" and re.fullmatch(DEVICES, name, re.IGNORECASE):
                    raise refusal("Windows allows no folder of this name.", f"{section}.{name}")
                if name.casefold() in taken:
                    raise refusal(
                        f"results/{name} is taken. Choose another name.", f"{section}.{name}"
                    )
                taken.add(name.casefold())
        for name, plan in self.plans.items():
            pilots = [
                key for key, entry in self.datasets.items() if entry.kind == "cue_combination"
            ]
            if plan.pilot and plan.pilot not in pilots:
                known = ", ".join(pilots) or "none"
                raise refusal(
                    f'"{plan.pilot}" is no cue-combination dataset. Those are: {known}.',
                    f"plans.{name}.pilot",
                )
        return self


class _AsTyped(yaml.SafeLoader):
    """YAML would turn the id 010 into 8 and the condition `off` into False, and would let a
    repeated key replace the first in silence. Here scalars stay text until the schema types them.
    """

    yaml_implicit_resolvers = {  # noqa: RUF012
        first: [(tag, pattern) for tag, pattern in resolvers if tag.endswith((":null", ":merge"))]
        for first, resolvers in yaml.SafeLoader.yaml_implicit_resolvers.items()
    }

    def __init__(self, stream: bytes) -> None:
        super().__init__(stream)
        self.sizes: dict[int, int] = {}

    def compose_node(self, parent: Any, index: Any) -> yaml.Node:
        """Nine anchors that each repeat the last nine times would take hours to check."""
        node = super().compose_node(parent, index)
        if isinstance(node, yaml.CollectionNode):
            parts = chain(*node.value) if isinstance(node, yaml.MappingNode) else node.value
            # An anchor that is met again before its end contains itself.
            endless = node.end_mark is None
            self.sizes[id(node)] = 1 + sum(self.sizes.get(id(part), 1) for part in parts)
            if endless or self.sizes[id(node)] > MOST_VALUES:
                raise InputError(
                    f"config.yaml, line {node.start_mark.line + 1}: with its anchors written out, "
                    f"this exceeds the limit of {MOST_VALUES:,} values. Nest fewer of them."
                )
        return node

    def compose_mapping_node(self, anchor: Any) -> yaml.MappingNode:
        node, seen = super().compose_mapping_node(anchor), set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise yaml.MarkedYAMLError(
                    None, None, f'"{key.value}" appears twice', key.start_mark
                )
            seen.add(str(key.value))
        return node


def _read_yaml(path: Path) -> dict[str, Any]:
    try:
        content = yaml.load(path.read_bytes(), _AsTyped) or {}
    except FileNotFoundError:
        raise InputError(f"There is no {path} in {Path.cwd()}. A study needs one.") from None
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise InputError(
            f"{path}{line}: {error.problem}. Check its keys, brackets and indentation (spaces, "
            "not tabs), and quote a value that starts with * or `."
        ) from None
    except RecursionError:
        raise InputError(f"{path} is nested too deeply. Check its brackets.") from None
    except yaml.YAMLError:
        raise InputError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    if not isinstance(content, dict):
        raise InputError(f"{path} must hold keys such as `datasets:`.")
    return content


def _merged(base: Any, change: Any) -> Any:
    if not (isinstance(base, Mapping) and isinstance(change, Mapping)):
        return change
    return {**base, **{key: _merged(base.get(key), value) for key, value in change.items()}}


def _explain(error: ErrorDetails) -> str:
    steps = [*error["loc"], error.get("ctx", {}).get("key")]
    if steps[0] == "datasets" and len(error["loc"]) > 2:
        del steps[2]  # the kind, which pydantic lists as if it were a key
    place = "".join(f"[{s}]" if isinstance(s, int) else f".{s}" for s in steps if s is not None)
    match error["type"]:
        case "refusal":
            problem = error["msg"]
        case "union_tag_invalid" | "union_tag_not_found":
            place, problem = f"{place}.kind", f"give one of: {KINDS}."
        case "missing":
            problem = "this key is required. Add it; docs/configuration.md lists its values."
        case "model_type" | "dict_type" | "model_attributes_type":
            problem = f"got {reprlib.repr(error['input'])}, but this takes `key: value` pairs."
        case _:
            problem = f"got {reprlib.repr(error['input'])}. {error['msg']}."
    return f"config.yaml, {place.lstrip('.')}: {problem}"


def read_config(
    paths: Sequence[Path], overrides: Mapping[str, Any] | None = None
) -> dict[str, Any]:
    """The config files, each merged into those before it, with `overrides` on top."""
    return reduce(_merged, [*map(_read_yaml, paths), overrides or {}], {})


def load_study(paths: Sequence[Path], overrides: Mapping[str, Any] | None = None) -> Study:
    try:
        return Study.model_validate(read_config(paths, overrides))
    except ValidationError as invalid:
        raise InputError("\n".join(map(_explain, invalid.errors()[:10]))) from None

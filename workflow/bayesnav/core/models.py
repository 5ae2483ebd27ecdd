"""The names of a kind's models, for its settings. These load at every start, so without NumPy."""

import ast
import sys
from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

from pydantic import GetCoreSchemaHandler, GetJsonSchemaHandler
from pydantic_core import core_schema

from bayesnav.core.declarations import PACKAGE
from bayesnav.core.settings import refusal


@cache
def written_names(module: str) -> tuple[str, ...]:
    """The keys of the module's literal `MODELS = {...}`, read without running it."""
    path = PACKAGE.joinpath(*module.split(".")[1:]).with_suffix(".py")
    for statement in ast.parse(path.read_bytes()).body:
        match statement:
            case ast.Assign([ast.Name("MODELS")], ast.Dict(keys)) if all(keys):
                return tuple(ast.literal_eval(key) for key in keys if key)
    raise LookupError(f"{module} needs a literal dict, MODELS = {{...}}.")


def model_names(module: str) -> tuple[str, ...]:
    """A module that is loaded is asked instead, so that a notebook can add a model of its own.

    >>> model_names("bayesnav.magnitude.models")[0]
    'two_stage'
    """
    return tuple(getattr(sys.modules.get(module), "MODELS", None) or written_names(module))


def labels(models: Mapping[str, Any]) -> dict[str, str]:
    """What figures and reports call each model."""
    return {name: model.label for name, model in models.items()}


class ModelOf(NamedTuple):
    """Marks a setting as the name of a model: `Annotated[str, ModelOf(module)]`."""

    module: str

    def known(self, name: str) -> str:
        if name not in (names := model_names(self.module)):
            raise refusal(f'there is no model "{name}". The models are: {", ".join(names)}.')
        return name

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> Any:
        return core_schema.no_info_after_validator_function(self.known, handler(source))

    def __get_pydantic_json_schema__(self, schema: Any, handler: GetJsonSchemaHandler) -> Any:
        return handler(schema) | {"enum": list(model_names(self.module))}

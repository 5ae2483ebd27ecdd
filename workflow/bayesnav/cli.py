"""The `bayesnav` command."""

import argparse
import sys
from importlib.metadata import version
from pathlib import Path

from bayesnav.core.errors import InputError
from bayesnav.ingest.inspection import KINDS, inspect
from bayesnav.pipeline.new_study import init


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser("bayesnav", description="Start a study, or look at a file.")
    parser.add_argument("--version", action="version", version=version("bayesnav"))
    commands = parser.add_subparsers(required=True)
    new = commands.add_parser("init", help="make a small study that needs no network")
    new.add_argument("folder", type=Path)
    new.set_defaults(command=init)
    look = commands.add_parser("inspect", help="show how a file is read, and a config entry for it")
    look.add_argument("file", type=Path)
    look.add_argument("--kind", choices=KINDS, help="by default, guessed from the columns")
    look.add_argument("--sheet", help="a workbook's sheet, or a MATLAB variable")
    look.set_defaults(command=inspect)
    given = vars(parser.parse_args(arguments))
    try:
        print(given.pop("command")(**given))
    except (InputError, OSError) as error:
        sys.exit(f"bayesnav: {error}")

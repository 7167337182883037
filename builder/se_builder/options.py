"""Turns the fields of a settings dataclass into command-line options."""

import argparse
import dataclasses
import math
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

Value = TypeVar("Value")


def setting(
    default: Value,
    help: str,
    *,
    least: float = 0,
    most: float = math.inf,
    choices: Sequence[str] | None = None,
) -> Value:
    """A dataclass field that is also an option."""
    metadata = {"help": help, "limits": (least, most), "choices": choices}
    return dataclasses.field(default=default, metadata=metadata)


def bounded(kind: type[int] | type[float], least: float, most: float = math.inf) -> Callable[[str], float]:
    def number(text: str) -> float:
        value = kind(text)
        if not (least <= value <= most and math.isfinite(value)):
            limits = f"{least} or more" if most == math.inf else f"from {least} to {most}"
            raise argparse.ArgumentTypeError(f"must be {limits}")
        return value

    return number


def add_options(parser: argparse.ArgumentParser, settings: type[Any], sized: Sequence[str]) -> None:
    """Options that the user leaves out stay out of the parsed namespace."""
    group = parser.add_argument_group("settings")
    for field in dataclasses.fields(settings):
        default = "follows the corpus's size" if field.name in sized else field.default
        details: dict[str, Any]
        if isinstance(field.default, bool):
            details = {"action": argparse.BooleanOptionalAction}
        elif isinstance(field.default, int | float):
            details = {"type": bounded(type(field.default), *field.metadata["limits"]), "metavar": "N"}
        else:
            details = {"choices": field.metadata["choices"]}
        group.add_argument(
            "--" + field.name.replace("_", "-"),
            default=argparse.SUPPRESS,
            help=f"{field.metadata['help']} (default: {default})".replace("%", "%%"),
            **details,
        )

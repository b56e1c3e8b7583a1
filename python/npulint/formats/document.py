"""JSON as every command prints it."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from functools import cache
from typing import Any

from npulint.workspace.paths import as_characters

_VERSION = 1


def json_document(fields: Mapping[str, object]) -> str:
    return as_json({"version": _VERSION, **fields})


def as_json(value: object) -> str:
    """As `json.dumps` with `indent=2`, which passes each token up through every level."""
    quoted = cache(_quoted)

    def written(value: Any, margin: str) -> str:
        kind = type(value)
        if kind is str:
            return quoted(value)
        if kind is int:
            return str(value)
        if value is None or kind in (bool, float):
            return json.dumps(value)
        inner = margin + "  "
        if isinstance(value, (list, tuple)):
            brackets, items = "[]", [written(each, inner) for each in value]
        else:
            fields = value if isinstance(value, dict) else _fields(value)
            brackets = "{}"
            items = [f"{quoted(key)}: {written(each, inner)}" for key, each in fields.items()]
        if not items:
            return brackets
        return f"{brackets[0]}{inner}{(',' + inner).join(items)}{margin}{brackets[1]}"

    return written(value, "\n") + "\n"


def _quoted(text: str) -> str:
    return re.sub(r"[^ -~]+", _escape_unprintable, json.dumps(text, ensure_ascii=False))


def _escape_unprintable(match: re.Match[str]) -> str:
    """Chinese stays readable, but nothing may act on a terminal."""
    text = as_characters(match[0])
    return text if text.isprintable() else json.dumps(text)[1:-1]


def _fields(record: object) -> dict[str, object]:
    """Only a place in a notebook has a cell."""
    return {key: value for key, value in vars(record).items() if key != "cell" or value}

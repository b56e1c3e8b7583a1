"""Fixes files in memory, and checks them again, until no fix is left."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache, partial

from npulint.analysis import Analysis
from npulint.fixing.document import Document, Unfixable
from npulint.fixing.edits import MOST_ROUNDS, choose
from npulint.report import Edit, Fix
from npulint.workspace.sources import normalise


@dataclass
class Outcome:
    """Both by real path, so that a file with two names is changed once."""

    documents: dict[str, Document] = field(default_factory=dict)
    failures: dict[str, Unfixable] = field(default_factory=dict)


def fix_in_memory(analysis: Analysis, again: Callable[[Mapping[str, bytes]], Analysis]) -> Outcome:
    outcome = Outcome()
    real_of = cache(os.path.realpath)
    for _ in range(MOST_ROUNDS):
        chosen = choose(analysis.report.findings, partial(_is_allowed, analysis, outcome, real_of))
        if not chosen:
            return outcome
        real = {path: real_of(path) for path in analysis.engines}
        names = {target: path for path, target in real.items()}
        for path, edits in chosen.items():
            _apply(path, edits, analysis.text(names[path]), outcome)
        texts = {path: normalise(each.text) for path, each in outcome.documents.items()}
        analysis = again({path: texts[real[path]] for path in real if real[path] in texts})
    for path in chosen:
        outcome.documents.pop(path, None)
        outcome.failures[path] = Unfixable("endless")
    return outcome


def _is_allowed(
    analysis: Analysis, outcome: Outcome, real_of: Callable[[str], str], fix: Fix
) -> bool:
    if fix.safety != "safe" and not analysis.options.unsafe_fixes:
        return False
    for edit in fix.edits:
        if os.path.abspath(edit.path) in analysis.excluded:
            outcome.failures[real_of(edit.path)] = Unfixable("excluded")
    return not any(real_of(edit.path) in outcome.failures for edit in fix.edits)


def _apply(path: str, edits: list[Edit], checked: bytes, outcome: Outcome) -> None:
    try:
        document = outcome.documents.get(path) or Document(path)
        if document.source() != checked:
            raise Unfixable("changed")
        document.apply(edits)
        outcome.documents[path] = document
    except (Unfixable, ValueError) as error:
        outcome.documents.pop(path, None)
        outcome.failures[path] = (
            error if isinstance(error, Unfixable) else Unfixable("unreadable", error=error)
        )

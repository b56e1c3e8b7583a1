"""Edits in a notebook, whose cells are compiled one by one and run in order."""

from __future__ import annotations

import re
from functools import lru_cache

from npulint.fixing.edits import edited
from npulint.notebooks.magics import as_python, margin_of
from npulint.notebooks.notebook import Notebook
from npulint.record import replace
from npulint.report import Edit

_IMPORT = re.compile(r"\b(?:import|from) torch_npu\b")
# A list of requirements, or a local project, may bring torch_npu without naming it.
_INSTALL = re.compile(
    r"^[^#\n]*\b(?:pip3?|conda|mamba)\b.* install\b(?:.|(?<=\\)\n)*?"
    r"(?:torch[-_]npu|\s-[a-zA-Z]*[re]\b|--requirement|\s\.(?!\S))",
    re.MULTILINE,
)


def edited_cell(source: str, edits: list[Edit]) -> str:
    """A cell has no last line end, after which a new line could go."""
    margin = _margin(source)
    return edited(source + "\n", [_indented(each, margin) for each in edits]).removesuffix("\n")


def later_installation(notebook: Notebook, edits: list[Edit]) -> bool:
    """Whether torch_npu may be installed only after one of the edits would import it."""
    imports = [(each.cell or 0, each.line) for each in edits if _IMPORT.search(each.text)]
    return bool(imports) and _last_installation(notebook) >= min(imports)


# It is asked for each finding of a notebook in turn.
@lru_cache(maxsize=1)
def _last_installation(notebook: Notebook) -> tuple[int, int]:
    """Its cell and line, or a place before all."""
    for cell, source in reversed(notebook.cells.items()):
        if commands := list(_INSTALL.finditer(source)):
            return cell, source.count("\n", 0, commands[-1].start()) + 1
    return 0, 0


def keeps_cell_magic(before: str, after: str) -> bool:
    """It must stay the first line, and code under one such as `%%bash` is not Python."""
    if not before.lstrip().startswith("%%"):
        return True
    return after.lstrip().startswith("%%") and any(as_python(after))


def _margin(source: str) -> str:
    """What stands before each statement of a cell that is indented as a whole."""
    return ">>> " if source.lstrip("\n").startswith(">>> ") else margin_of(as_python(source))


def _indented(edit: Edit, margin: str) -> Edit:
    """The core writes new statements of the top level without any indentation."""
    is_insertion = (edit.line, 1, 1) == (edit.end_line, edit.column, edit.end_column)
    if not is_insertion or edit.text.lstrip("\n")[:1].isspace():
        return edit
    return replace(edit, text=re.sub(r"(?m)^(?=.)", margin, edit.text))

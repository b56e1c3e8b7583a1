from __future__ import annotations

import argparse
from functools import partial
from typing import NoReturn

from npulint.errors import UsageError
from npulint.messages.language import LANGUAGES

# argparse tries each option on a formatter, and measuring the terminal would load shutil.
_UNMEASURED = partial(argparse.HelpFormatter, width=80)


class Parser(argparse.ArgumentParser):
    """Its errors take the same way out as all others, which makes them safe to print."""

    def __init__(self, command: str, arguments: list[str], usage: str | None = None) -> None:
        """The arguments choose the language of the help, wherever `--lang` stands among them."""
        prog = "npulint" if command == "check" else f"npulint {command}"
        # An abbreviation would stop working as soon as another option shared it.
        super().__init__(prog=prog, usage=usage, formatter_class=_UNMEASURED, allow_abbrev=False)
        self._command, self._arguments = command, arguments
        self._positionals.title, self._optionals.title = "arguments", "options"

    def add_output_options(self) -> None:
        """For the commands that print one answer."""
        self.add_argument("--format", choices=("text", "json"), default="text")
        self.add_argument("--output", metavar="FILE")
        self.add_argument("--lang", choices=LANGUAGES)
        self.add_argument("--color", choices=("auto", "always", "never"), default="auto")

    def add_report_options(self) -> None:
        """For the commands that print findings."""
        add = self.add_argument_group("output").add_argument
        add("--format")
        add("--output", metavar="FILE")
        add("--statistics", action="store_true", default=None)
        add("--lang", metavar="LANGUAGE")
        add("--fail-on", metavar="LEVEL")
        add("--color", metavar="WHEN")

    def print_help(self, file: object = None) -> None:
        from npulint.cli.help import show_help

        show_help(self, self._command, self._arguments)

    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see {self.prog} --help)")

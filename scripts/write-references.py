#!/usr/bin/env python3
"""Writes the manual's references of parameters and of flags, from what the built programs say."""

import argparse
import json
import os
import re
import subprocess
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
NOTICE = "<!-- Written by scripts/write-references.py. Change the program, and run that again. -->"

PARAMETERS_INTRODUCTION = """\
`throng parameters` prints the same. A file gives a parameter by its key, and the studio shows it under its
label. `--set`, studies, Python and the C API take its *path*. The range is what is allowed; a slider covers
the useful part of it. [Models](models.md) has the equations."""

FLAGS_INTRODUCTION = """\
Every command and flag, as `--help` gives them. What stands in brackets at the end of a meaning is the
default. [The command line](command-line.md) says what the commands print and write."""


def output_of(*command: str | Path) -> str:
    environment = {**os.environ, "QT_QPA_PLATFORM": "offscreen"}
    return subprocess.check_output(command, encoding="utf-8", env=environment)


def table(header: list[str], rows: list[list[str]]) -> str:
    return "\n".join("| " + " | ".join(cells) + " |" for cells in [header, ["---"] * len(header), *rows])


def as_text(words: str) -> str:
    return re.sub(r"([|*<\[\]])", r"\\\1", words)


def page(title: str, introduction: str, sections: dict[str, str]) -> str:
    contents = " · ".join(f"[{name}](#{name.lower().replace(' ', '-')})" for name in sections)
    bodies = [f"## {name}\n\n{body}" for name, body in sections.items()]
    return "\n\n".join([f"# {title}", NOTICE, introduction, contents, *bodies]) + "\n"


def value_text(value: bool | str | float) -> str:
    if isinstance(value, bool | str):
        return f"`{str(value).lower()}`"
    return f"{value:,}"


def parameter_row(parameter: dict[str, Any]) -> list[str]:
    values = [False, True] if parameter["type"] == "boolean" else parameter.get("choices")
    if values:
        allowed = ", ".join(map(value_text, values))
    else:
        allowed = f"{value_text(parameter['min'])} to {value_text(parameter['max'])}"
    return [
        f"`{parameter['key']}`",
        as_text(parameter["label"]),
        as_text(parameter["unit"]),
        value_text(parameter["default"]),
        allowed,
        as_text(parameter["help"]),
    ]


def parameters_page(programs: Path) -> str:
    listed = json.loads(output_of(programs / "throng", "parameters", "--json"))
    owners = [(f"The model {name}", "SPECIES.KEY", rows) for name, rows in listed["models"].items()]
    owners += [("The player", "player.KEY", listed["player"]), ("The scenario", "KEY", listed["scenario"])]
    header = ["Key", "Label", "Unit", "Default", "Range", "Meaning"]
    sections = {
        title: f"The path is `{path}`.\n\n{table(header, [parameter_row(row) for row in rows])}"
        for title, path, rows in owners
    }
    return page("Parameters", PARAMETERS_INTRODUCTION, sections)


def entries_under(heading: str, help_text: str) -> list[tuple[str, str]]:
    """The terms in one section of a help text, each with its meaning."""
    first_meaning = re.search(r"^  -h, ?--help +", help_text, re.MULTILINE)
    section = re.search(rf"^(?:{heading}):\n((?:  .*\n)+)", help_text, re.MULTILINE)
    if first_meaning is None:
        raise ValueError(f"This help is laid out in an unknown way:\n{help_text}")
    column = len(first_meaning[0])
    entries = []
    for entry in re.findall(r"^  \S.*\n(?:   .*\n)*", section[1] if section else "", re.MULTILINE):
        first, *more = entry.splitlines()
        # A term that is too long has its line to itself.
        is_long = first[column - 1 : column] != " " or re.match(
            r"--|\.\.\.|REQUIRED|Excludes:", first[column:]
        )
        term, lines = (first, more) if is_long else (first[:column], [first[column:], *more])
        meaning = "\n".join(as_text(line.strip()) for line in lines)
        entries.append((term.strip(), meaning.replace(".\n", ".<br>").replace("\n", " ")))
    return entries


def command_section(command: str, help_text: str, purpose: str) -> str:
    usage = [command]
    rows = []
    arguments = entries_under("Positionals|Arguments", help_text)
    for term, meaning in arguments + entries_under("Options", help_text):
        term, _, excluded = term.partition(" Excludes: ")
        name = re.sub(r" REQUIRED| \.\.\.", "", term)
        name = re.sub(r"^(-\w), ?", r"\1, ", name)
        if "REQUIRED" in term:
            usage.append(re.sub(r", --\S+", "", name))
        elif not name.startswith("-"):
            usage.append(f"[{name}]")
        if excluded:  # they come in the order of their addresses
            meaning += ". Not with " + " or ".join(f"`{flag}`" for flag in sorted(excluded.split()))
        if name != "-h, --help":
            rows.append([f"`{name}`", meaning])
    if any(name.startswith("`-") for name, _ in rows):
        usage.append("[FLAG]...")
    parts = [as_text(purpose.removesuffix(".")) + ".", "    " + " ".join(usage)]
    return "\n\n".join([*parts, table(["Argument", "Meaning"], rows)] if rows else parts)


def flags_page(programs: Path) -> str:
    overview = output_of(programs / "throng", "--help")
    sections = {"throng": command_section("throng COMMAND", overview, overview.splitlines()[0])}
    for name, _ in entries_under("Subcommands", overview):
        help_text = output_of(programs / "throng", name, "--help")
        sections[f"throng {name}"] = command_section(f"throng {name}", help_text, help_text.splitlines()[0])
    studio = output_of(programs / "throng-studio", "--help")
    sections["throng-studio"] = command_section("throng-studio", studio, studio.splitlines()[1])
    return page("Command-line reference", FLAGS_INTRODUCTION, sections)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--programs", type=Path, default=ROOT / "build/bin", help="the folder that has them")
    parser.add_argument("--output", type=Path, default=ROOT / "docs", help="the folder for the pages")
    given = parser.parse_args()
    for name, make in (("parameters.md", parameters_page), ("command-line-reference.md", flags_page)):
        (given.output / name).write_text(make(given.programs), encoding="utf-8")


if __name__ == "__main__":
    main()

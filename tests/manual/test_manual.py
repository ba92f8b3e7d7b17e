"""The manual says what the product does. docs/architecture.md tells how its pages are read here."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from pages import anchors_in, blocks_in, links_in, read

ROOT = Path(__file__).resolve().parents[2]
DOCS = ROOT / "docs"
README = ROOT / "README.md"
PAGES = [README, *sorted(DOCS.rglob("*.md"))]
PROGRAMS = Path(os.environ["THRONG_PROGRAM"]).parent

# The studio would wait for its user. Its own suites drive the window.
STUDIO_STAND_IN = 'throng-studio() { [[ $# -eq 0 ]] || throng check "$1"; }\n'


def run(command, folder):
    environment = {**os.environ, "PATH": f"{PROGRAMS}{os.pathsep}{os.environ['PATH']}"}
    ended = subprocess.run(
        command,
        cwd=folder,
        env=environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )
    assert ended.returncode == 0, f"{command[-1]}\n{ended.stdout}"
    return ended.stdout


def run_shell(script, folder):
    return run(["bash", "-euo", "pipefail", "-c", STUDIO_STAND_IN + script], folder)


def assert_shows(shown, printed):
    """Each line that is shown was printed, in that order. Spacing does not count, and … is any text."""
    remaining = iter(" ".join(line.split()) for line in printed.splitlines())
    for line in shown.splitlines():
        pattern = ".*".join(map(re.escape, " ".join(line.split()).split("…")))
        if line.strip(" …"):
            assert any(re.fullmatch(pattern, one) for one in remaining), f"{line}\nis not in\n{printed}"


@pytest.mark.parametrize("user", ["designer", "researcher", "game-programmer"])
def test_a_tutorial_runs_and_prints_what_it_shows(user, tmp_path):
    folder = tmp_path / "mon été"
    folder.mkdir()
    printed = None
    for block in blocks_in(read(DOCS / "tutorials" / f"{user}.md")):
        if name := block.file_named("save this as"):
            (folder / name).write_text(block.text, encoding="utf-8")
        elif block.language == "sh":
            printed = run_shell(block.text, folder)
        else:
            assert block.language == "text" and printed is not None, f"Nothing tries this:\n{block.text}"
            assert_shows(block.text, printed)
    assert printed is not None, "It has no commands."


@pytest.fixture(scope="module")
def fresh_references(tmp_path_factory):
    folder = tmp_path_factory.mktemp("references")
    run(
        [sys.executable, ROOT / "scripts/write-references.py", "--programs", PROGRAMS, "--output", "."],
        folder,
    )
    return folder


@pytest.mark.parametrize("name", ["parameters.md", "command-line-reference.md"])
def test_a_generated_page_is_not_stale(name, fresh_references):
    assert read(DOCS / name) == read(fresh_references / name), "Run scripts/write-references.py."


def test_the_references_leave_out_no_flag_and_no_parameter(fresh_references):
    sections = read(fresh_references / "command-line-reference.md").split("\n## ")[1:]
    assert len(sections) >= 12
    for section in sections:
        command = section.splitlines()[0].split()
        flags = set(re.findall(r"^  (?:-\w, ?)?(--[\w-]+)", run([*command, "--help"], ROOT), re.MULTILINE))
        assert set(re.findall(r"^\| `(?:-\w, )?(--[\w-]+)", section, re.MULTILINE)) == flags - {"--help"}

    keys = re.findall(r"^  (\w+) = ", run(["throng", "parameters"], ROOT), re.MULTILINE)
    assert len(keys) > 100
    assert re.findall(r"^\| `(\w+)`", read(fresh_references / "parameters.md"), re.MULTILINE) == keys


def local_links():
    """Each link's page, its text, the file that it leads to, and its anchor."""
    for page in PAGES:
        for link in links_in(page):
            if "://" not in link:
                path, _, anchor = link.partition("#")
                yield page, link, (page.parent / path).resolve() if path else page, anchor


def test_every_link_leads_to_a_place_within_the_installed_manual():
    def holds(file, anchor):
        is_installed = DOCS in file.parents or file in (README, ROOT / "LICENSE")
        return is_installed and file.is_file() and (not anchor or anchor in anchors_in(file))

    links = list(local_links())
    assert len(links) > 200
    assert [f"{page.name}: {link}" for page, link, file, anchor in links if not holds(file, anchor)] == []


def test_the_readme_lists_every_page_and_every_picture_is_shown():
    listed = {file for page, _, file, _ in local_links() if page == README}
    assert set(PAGES) - listed - {README} == set()
    assert set((DOCS / "images").iterdir()) - {file for _, _, file, _ in local_links()} == set()


def test_the_c_api_page_names_every_call():
    calls = re.findall(r"^THRONG_API [^(]*\bthrong_(\w+)\(", read(ROOT / "core/capi/throng.h"), re.MULTILINE)
    assert len(calls) >= 40
    assert [call for call in calls if f"`{call}`" not in read(DOCS / "c-api.md")] == []


def apply_diff(diff, file):
    lines = diff.splitlines(keepends=True)
    before = "".join(line[1:] for line in lines if line[0] != "+")
    after = "".join(line[1:] for line in lines if line[0] != "-")
    assert read(file).count(before) == 1, f"{file.name} does not have just one\n{before}"
    file.write_text(read(file).replace(before, after), encoding="utf-8")


def test_the_example_rule_fits_the_code_and_compiles(tmp_path):
    for folder in ("core", "presets", "tests/support"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    example = read(DOCS / "architecture.md").split("\n## Adding a rule\n")[1].split("\n## ")[0]
    for block in blocks_in(example):
        if block.language == "sh":
            run_shell(block.text, tmp_path)
        elif block.language == "diff":
            for hunk in block.text.split("@@\n"):
                apply_diff(hunk, tmp_path / block.file_named("in"))
        else:
            (tmp_path / block.file_named("save this as")).write_text(block.text, encoding="utf-8")

    sources = [
        "core/model/parameters/horde.cpp",
        "core/sim/kernels/kernels.cpp",
        "tests/support/reference.cpp",
    ]
    flags = "-std=c++20 -fsyntax-only -Icore -Itests -DHWY_COMPILE_ONLY_SCALAR -DTHRONG_KERNELS=scalarKernels"
    run([os.environ.get("CXX", "c++"), *flags.split(), *sources], tmp_path)

    hordes = []
    for file in [*tmp_path.glob("presets/behaviours/*"), *tmp_path.glob("presets/scenarios/*")]:
        document = json.loads(read(file))
        hordes += [one for one in document.get("species", [document]) if one.get("model") == "horde"]
    assert hordes and all(horde["parameters"]["shun"] == 0 for horde in hordes)

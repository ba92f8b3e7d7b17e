"""Reads the manual's Markdown: its fenced blocks, its links and its headings."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

FENCE = re.compile(r"^( *)```(\w*)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)


@dataclass
class Block:
    language: str
    text: str
    lead: str  # the prose since the block before, on one line

    def file_named(self, phrase: str) -> str | None:
        """The name, if the lead ends as in "PHRASE `NAME`:"."""
        found = re.search(rf"{phrase} `([^`]+)`:$", self.lead, re.IGNORECASE)
        return found[1] if found else None


def blocks_in(markdown: str) -> list[Block]:
    blocks = []
    end = 0
    for fence in FENCE.finditer(markdown):
        text = re.sub(rf"^{fence[1]}", "", fence[3], flags=re.MULTILINE)
        blocks.append(Block(fence[2], text, " ".join(markdown[end : fence.start()].split())))
        end = fence.end()
    return blocks


def read(page: Path) -> str:
    return page.read_text(encoding="utf-8")


def links_in(page: Path) -> list[str]:
    prose = re.sub(r"`[^`\n]*`", "", FENCE.sub("", read(page)))
    return re.findall(r"\]\(([^)]*)\)", prose) + re.findall(r'(?:src|href)="([^"]*)"', prose)


def anchors_in(page: Path) -> set[str]:
    """As GitHub names them."""
    headings = re.findall(r"^#+ (.*)", FENCE.sub("", read(page)), re.MULTILINE)
    names = Counter(re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings)
    return {
        f"{name}-{repeat}" if repeat else name for name, count in names.items() for repeat in range(count)
    }

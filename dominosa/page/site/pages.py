"""A site's index, in which all its puzzles are played, and the pages that lead there."""

import html
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any

from dominosa.page.data import PuzzleData
from dominosa.page.document import as_json, document, playable_document, still
from dominosa.page.site.installing import head_tags
from dominosa.page.site.names import Names, link_to
from dominosa.page.site.practice import FIRST_SHELF, SHELVES
from dominosa.page.site.record import Listed


def contents(
    names: Names, puzzles: Sequence[Listed], practice: Mapping[str, Sequence[Listed]]
) -> dict[str, object]:
    """The `Contents` of scripts/data.js."""

    def packs(listed: Sequence[Listed]) -> list[dict[str, object]]:
        return [
            {
                "file": link_to(names.pack(pack)),
                "puzzles": [(one.id, one.number, one.day) for one in members],
            }
            for pack, members in groupby(listed, lambda one: one.pack)
        ]

    return {
        "news": link_to(names.news),
        "worker": link_to(names.worker),
        "scope": names.scope,
        "packs": packs(puzzles),
        "shelves": [
            {"size": shelf.size, "level": shelf.level, "packs": packs(practice[shelf.name])}
            for shelf in SHELVES
            if practice.get(shelf.name)
        ],
        "firstShelf": FIRST_SHELF.name,
    }


def index_page(names: Names, data: Mapping[str, Any], nearby: Sequence[Listed]) -> str:
    """Without scripts it shows the last puzzle that it holds, and links to those `nearby`."""
    stills = "".join(map(still, data["puzzles"][-1:]))
    links = [
        f'<a href="{link_to(names.page(listed.address))}">{listed.address}</a>' for listed in nearby
    ]
    return playable_document(data, f"{stills}<nav>{' '.join(links)}</nav>", head_tags(names))


def puzzle_page(names: Names, puzzle: PuzzleData, title: str, words: Mapping[str, str]) -> str:
    """It is written once, so it depends on no script that a later version may change."""
    index = link_to(names.index)
    address = as_json(f"#{puzzle['day'] or puzzle['number']}")
    return document(
        {"title": title, "puzzles": [puzzle]},
        words,
        f'{still(puzzle)}<nav><a href="{index}">{html.escape(title)}</a></nav>',
        head=f'<link rel="stylesheet" href="{link_to(names.style)}">',
        script=f'<script>location.replace("{index}" + (location.hash || {address}))</script>',
    )

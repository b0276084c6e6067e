"""The files of a site. All stand beside its index, and their names begin with the index's."""

import hashlib
import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

_ADDRESS = r"[0-9]{4}-[0-9]{2}-[0-9]{2}|[0-9]+"


@dataclass(frozen=True)
class Names:
    index: Path

    @property
    def record(self) -> Path:
        return self._shared(".json")

    @property
    def style(self) -> Path:
        return self._shared(".css")

    @property
    def script(self) -> Path:
        """Only the pages of version 1.1 load it."""
        return self._shared(".js")

    @property
    def manifest(self) -> Path:
        return self._shared(".webmanifest")

    @property
    def worker(self) -> Path:
        return self._shared("-worker.js")

    @property
    def news(self) -> Path:
        """A few bytes by which an open page learns that it is out of date."""
        return self._shared("-news.json")

    def icon(self, pixels: int) -> Path:
        return self._shared(f"-{pixels}.png")

    def page(self, address: str) -> Path:
        """The address is a day or a number."""
        return self.index.with_stem(f"{self.index.stem}-{address}")

    def pack(self, digest: str) -> Path:
        """A few puzzles. It is named for its content, so no cache can hold an old one."""
        return self._shared(f"-{digest}.js")

    def may_be_page(self, path: Path) -> bool:
        stem, suffix = re.escape(self.index.stem), re.escape(self.index.suffix)
        return bool(re.fullmatch(f"{stem}-(?:{_ADDRESS}){suffix}", path.name))

    def may_be_pack(self, path: Path) -> bool:
        stem = re.escape(self.index.stem)
        return bool(re.fullmatch(rf"{stem}-dominosa-[0-9a-f]{{12}}\.js", path.name))

    @property
    def scope(self) -> str:
        """The addresses that belong to the site. Only an `index` speaks for its whole folder."""
        return "./" if self.index.stem == "index" else f"./{quote(self.index.stem)}"

    def _shared(self, ending: str) -> Path:
        """A website may well have an index.css of its own."""
        return self.index.with_name(f"{self.index.stem}-dominosa{ending}")


def link_to(path: Path) -> str:
    return quote(path.name)


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]

"""Which code page a text is in, when it is not in Unicode."""

import re

_FOREIGN_WORD = re.compile(rb"[A-Za-z]*+[\x80-\xff][A-Za-z\x80-\xff]*+|[A-Za-z]++")
_PUNCTUATION = re.compile("[\xa0\u2010-\u203a«»·°\xd7€№]|^[¡¿]|[ºª]$")
_WESTERN = (
    "[a-zàâçéèëîïôùûü]|ê(?=ch|[lmnpqtv])|œ(?=[ui])",
    "[a-zäöüßé]",
    "[a-záéíóúñüïàèòç]",
    "[a-záâãàçéêíóôõú]",
    "[a-zàèéìòù]",
    "[a-zåäöæøé]",
    "[a-záðéíóúýþæö]",
)
_CENTRAL = (
    "[a-ząćęłńóśźż]",
    "[a-záäčďéěíľňóôřšťúůýž]",
    "[a-záéíóöőúüű]",
    "[a-zăâîşţ]",
    "[a-zčćđšž]",
)
_ALPHABETS = {
    "cp1252": _WESTERN,
    "cp1250": _CENTRAL,
    "iso8859-2": _CENTRAL,
    "cp1251": ("[\u0430-\u045f\u0491]",),
}
"""For each code page, the letters of the languages that it serves."""


def code_page_of(head: bytes) -> str:
    """The one in which most words are spelled with the letters of a single language."""
    words = {word for word in _FOREIGN_WORD.findall(head) if len(word) > 1 and not word.isascii()}

    def misspelled(page: str) -> int:
        spelled = [_PUNCTUATION.sub("", word.decode(page, "replace")).lower() for word in words]
        alphabets = (re.compile(f"(?:{letter})*+") for letter in _ALPHABETS[page])
        return min(sum(not letters.fullmatch(word) for word in spelled) for letters in alphabets)

    return min(_ALPHABETS, key=misspelled)

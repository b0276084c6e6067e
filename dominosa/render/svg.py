"""Drawings as SVG."""

from xml.etree.ElementTree import Element, SubElement, tostring

from reportlab.lib.colors import Color

from dominosa.render.fonts import EM, Typeface, glyph_of
from dominosa.render.shapes import WHITE, Drawing, Ink, Lines, Rect, Text, flattened


def to_svg(drawing: Drawing, typeface: Typeface, background: Ink | None = WHITE) -> str:
    """Letters are outlines, which need no font. Unseen text over them can be found and copied."""
    width, height = _number(drawing.width), _number(drawing.height)
    root = Element(
        "svg",
        {
            "xmlns": "http://www.w3.org/2000/svg",
            "xmlns:xlink": "http://www.w3.org/1999/xlink",
            "width": f"{width}pt",
            "height": f"{height}pt",
            "viewBox": f"0 0 {width} {height}",
            "stroke-linecap": "round",
        },
    )
    definitions = SubElement(root, "defs")
    if background is not None:
        SubElement(root, "rect", width=width, height=height, fill=_colour(background))
    outlines: dict[str, str] = {}
    for x, y, shape in flattened(drawing):
        if isinstance(shape, Text):
            root.append(_text(shape, x, y, typeface, outlines))
        elif isinstance(shape, Rect):
            root.append(_rect(shape, x, y))
        else:
            assert isinstance(shape, Lines)
            root.append(_lines(shape, x, y))
    definitions.extend([Element("path", id=name, d=path) for name, path in outlines.items()])
    for element in (root, *root, *definitions):
        element.tail = "\n"
    return tostring(root, encoding="unicode")


def _text(text: Text, x: float, y: float, typeface: Typeface, outlines: dict[str, str]) -> Element:
    """Adds the letters that it uses to `outlines`."""
    left = x + text.x - text.align * text.size * typeface.width(text.text, text.bold)
    scale = f"{text.size / EM:.5g}"
    place = f"matrix({scale} 0 0 -{scale} {_number(left)} {_number(y + text.y)})"
    line = Element("g", transform=place, fill=_colour(text.ink))
    advance = 0.0
    for character in text.text:
        if path := glyph_of(character, typeface, text.bold).path:
            # Pictures in one web page share their ids, so an id names the font too.
            name = f"g{typeface.name(text.bold)[:6]}-{ord(character):x}"
            outlines[name] = path
            SubElement(line, "use", {"xlink:href": f"#{name}"}, x=str(round(advance)))
        advance += EM * typeface.width(character, text.bold)
    unseen = {"transform": "scale(1 -1)", "font-size": str(EM), "fill-opacity": "0"}
    SubElement(line, "text", unseen, textLength=str(round(advance))).text = text.text
    return line


def _rect(rect: Rect, x: float, y: float) -> Element:
    lengths = x + rect.x, y + rect.y, rect.width, rect.height, rect.radius
    place = dict(zip(("x", "y", "width", "height", "rx"), map(_number, lengths), strict=True))
    return Element("rect", place | _pen(rect), fill=_colour(rect.fill))


def _lines(lines: Lines, x: float, y: float) -> Element:
    path = "".join(
        f"M{_number(x + left)} {_number(y + top)}L{_number(x + right)} {_number(y + bottom)}"
        for left, top, right, bottom in lines.segments
    )
    return Element("path", _pen(lines), d=path, fill="none")


def _pen(shape: Rect | Lines) -> dict[str, str]:
    if not shape.stroke:
        return {}
    return {"stroke": _colour(shape.ink), "stroke-width": _number(shape.stroke)}


def _colour(ink: Ink | None) -> str:
    if ink is None:
        return "none"
    colour = Color(*ink) if isinstance(ink, tuple) else Color(ink, ink, ink)
    return colour.hexval().replace("0x", "#")


def _number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")

"""Drawings as SVG."""

from xml.etree.ElementTree import Element, SubElement, tostring

from dominosa.render.fonts import Typeface
from dominosa.render.shapes import CENTRE, LEFT, RIGHT, Drawing, Lines, Rect, Text, flattened

_ANCHORS = {LEFT: "start", CENTRE: "middle", RIGHT: "end"}


def to_svg(drawing: Drawing, typeface: Typeface) -> str:
    """Text stays text, so the viewer's font stands in where it lacks ours."""
    width, height = _number(drawing.width), _number(drawing.height)
    family = typeface.family.replace("'", "")
    root = Element(
        "svg",
        {
            "xmlns": "http://www.w3.org/2000/svg",
            "width": f"{width}pt",
            "height": f"{height}pt",
            "viewBox": f"0 0 {width} {height}",
            "font-family": f"'{family}', Helvetica, Arial, sans-serif",
            "stroke-linecap": "round",
        },
    )
    SubElement(root, "rect", width=width, height=height, fill="#fff")
    for x, y, shape in flattened(drawing):
        if isinstance(shape, Text):
            root.append(_text(shape, x, y, typeface))
        else:
            root.append(_rect(shape, x, y) if isinstance(shape, Rect) else _lines(shape, x, y))
    for element in (root, *root):
        element.tail = "\n"
    return tostring(root, encoding="unicode")


def _text(text: Text, x: float, y: float, typeface: Typeface) -> Element:
    element = Element("text", x=_number(x + text.x), y=_number(y + text.y), fill=_colour(text.grey))
    element.attrib |= {"font-size": _number(text.size), "text-anchor": _ANCHORS[text.align]}
    if text.bold and typeface.has_bold:
        element.set("font-weight", "bold")
    if not text.text.isdigit():  # keeps words in their place in a wider font
        width = text.size * typeface.width(text.text, text.bold)
        element.attrib |= {"textLength": _number(width), "lengthAdjust": "spacingAndGlyphs"}
    element.text = text.text
    return element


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
    return {"stroke": _colour(shape.grey), "stroke-width": _number(shape.stroke)}


def _colour(grey: float | None) -> str:
    return "none" if grey is None else "#" + f"{round(255 * grey):02x}" * 3


def _number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")

"""What stands above the puzzles of a sheet: a title, a line for a name, and the rules."""

from collections.abc import Sequence

from dominosa.render.items import Genre, Item, rules_of
from dominosa.render.options import Sheet
from dominosa.render.shapes import DARK, THIN, Drawing, Lines, rule, side_by_side, space, stack
from dominosa.render.style import Style


def draw_header(
    items: Sequence[Item], sheet: Sheet, style: Style, width: float, answers: bool = False
) -> Drawing:
    say = style.language.say
    genre = items[0].genre if items else Genre.PUZZLE
    title = say(f"title.{genre}") if sheet.title is None else sheet.title
    if answers:
        title = say("page.answers_to", title=title.strip()) if title else say("page.answers")
    parts = [style.headline(title, width, 18 if answers else 24)]
    if title:
        parts.append(rule(width, 1.5))
    if sheet.name_date and not answers:
        parts += [space(4), _name_and_date(width, style)]
    if sheet.rules is not False and not answers:
        parts += [style.paragraph(style.language.tell(one), width, 10) for one in rules_of(items)]
    return stack(parts, 5)


def _name_and_date(width: float, style: Style) -> Drawing:
    def blank(key: str, room: float) -> Drawing:
        label = style.label(style.language.say(key), 11, bold=True)
        y = 0.85 * label.height
        line = Lines(((label.width + 5, y, room - THIN, y),), THIN, DARK)
        return Drawing(room, label.height, (label.at(0, 0), line))

    return side_by_side(
        [blank("page.name", 0.66 * width - 14), blank("page.date", 0.34 * width)], 14
    )

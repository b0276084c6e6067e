"""The options of every command that draws."""

from dataclasses import fields

from dominosa.actions.output import is_drawn
from dominosa.cli.options import options_as
from dominosa.core.errors import InputError
from dominosa.render.options import Sheet


def check_drawing_flags(output: str | None, sheet: Sheet) -> None:
    """Unless `-o` names a drawing, a sheet flag is a mistake."""
    for field in () if is_drawn(output) else fields(Sheet):
        if (value := getattr(sheet, field.name)) != field.default:
            flag = f"--{'no-' if value is False else ''}{field.name.replace('_', '-')}"
            raise InputError(
                f"{flag} is for drawings; add -o with a .pdf, .svg, .png or .html file"
            )


sheet_options = options_as("sheet", Sheet, "Drawing options")

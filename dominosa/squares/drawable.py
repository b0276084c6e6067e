"""Pictures in a notebook."""

from typing import Any


class Drawable:
    """The base of the values that `render.figures` can draw."""

    def _repr_svg_(self: Any) -> str:
        from dominosa.render.figures import figure_item
        from dominosa.render.notebook import item_svg

        return item_svg(figure_item(self))

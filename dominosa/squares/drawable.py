"""Pictures in a notebook."""


class Drawable:
    """The base of the values that `kinds.figures` can draw."""

    def _repr_svg_(self) -> str:
        from dominosa.kinds import Entry
        from dominosa.render.notebook import item_svg

        return item_svg(Entry(self).item())

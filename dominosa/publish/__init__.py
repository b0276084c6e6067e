"""From entries to a destination: text, a sheet, pictures or a page."""

from dominosa.publish.output import Listener, Output, is_drawn

__all__ = ["Listener", "Output", "is_drawn"]

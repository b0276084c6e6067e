"""From pixels, or from text with positions, to grids. Only `ink` and its users need OpenCV."""

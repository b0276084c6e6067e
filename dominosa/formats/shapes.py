from dominosa.formats.reading import outline_rows, read_shape

__all__ = ["outline_rows", "read_shape"]

"""What a panel shows, as an object of our JSON format. A PDF carries it, and so reads back exactly.

It is taken from the drawn board, so it gives away nothing that is not on the page.
"""

import json

from dominosa.render.items import DrawnBoard, Genre, Item

VERSION = 1


def record_of(item: Item) -> str:
    """Empty for an answer, and for a board that does not say which tiles it has."""
    if item.genre is Genre.LAYOUT:
        fields = _layout_fields(item.board)
    elif item.board.finished or item.tiles is None:
        return ""
    elif item.genre is Genre.PUZZLE:
        fields = _grid_fields(item)
    else:
        fields = _figure_fields(item)
    return json.dumps({"version": VERSION, **fields}, separators=(",", ":"))


def digits_of(item: Item) -> str:
    numbers = item.board.numbers.values()
    return "".join([str(number) for number in numbers if number is not None])


def _grid_fields(item: Item) -> dict[str, object]:
    board = item.board
    return {
        "grid": _grid(board),
        "tiles": str(item.tiles),
        "placed": board.dominoes,
        "walls": board.walls,
        "tinted": board.tinted,
    }


def _layout_fields(board: DrawnBoard) -> dict[str, object]:
    return {"figure": _outline(board), "grid": _grid(board), "solution": board.dominoes}


def _figure_fields(item: Item) -> dict[str, object]:
    """On paper, a move looks just like a clue."""
    board = item.board
    fields: dict[str, object] = {"figure": _outline(board), "walls": board.walls}
    pins = [(cell, number) for cell, number in board.numbers.items() if number is not None]
    off_rim = [number for key, number in item.caption if key == "caption.off_rim"]
    if pins or off_rim or board.dominoes:
        fields["clues"] = {"pins": pins, "dominoes": board.dominoes, "off_rim": off_rim}
    return fields


def _grid(board: DrawnBoard) -> list[list[int | None]]:
    columns = range(board.columns)
    return [[board.numbers.get((row, column)) for column in columns] for row in range(board.rows)]


def _outline(board: DrawnBoard) -> list[str]:
    return [
        "".join("#" if (row, column) in board.numbers else "." for column in range(board.columns))
        for row in range(board.rows)
    ]

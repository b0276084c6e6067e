import re

import pytest

from dominosa.render.terminal import draw_grid


def test_holes_dominoes_walls_and_marks():
    drawn = draw_grid(
        [[0, 10, 2], [None, 3, 4]],
        [((0, 0), (0, 1))],
        walls=[((0, 2), (1, 2))],
        marked_cells=[(1, 2)],
        marked_slots={((1, 1), (1, 2)): "x"},
        rulers=True,
    )
    assert drawn.splitlines() == [
        "     c1   c2   c3",
        "   ┌─────────┬────┐",
        "r1 │  0   10 │  2 │",
        "   └────┬────┴────┤",
        "r2      │  3 x[ 4]│",
        "        └─────────┘",
    ]


def test_a_grid_wider_than_its_room_loses_its_spaces():
    drawn = draw_grid(
        [[0, 10, 2, 7], [None, 3, 4, 8]],
        [((0, 0), (0, 1))],
        marked_cells=[(1, 1), (1, 2)],
        marked_slots={((1, 1), (1, 2)): "x", ((0, 3), (1, 3)): "*"},
        rulers=True,
        room=20,
    )
    assert drawn.splitlines() == [
        "    c1 c2 c3 c4",
        "   ┌─────┬─────┐",
        "r1 │ 0 10│ 2  7│",
        "   └──┬──┘    *│",
        "r2    [ 3x 4] 8│",
        "      └────────┘",
    ]


@pytest.mark.parametrize("rulers", [False, True])
@pytest.mark.parametrize(("width", "base"), [(9, 7), (32, 31), (102, 101), (120, 7)])
def test_any_grid_fits_any_room_with_every_number_under_its_ruler(width, base, rulers):
    grid = [[(3 * column + row) % base for column in range(width)] for row in range(2)]
    for room in range(12, 140):
        drawn = draw_grid(grid, [((0, 0), (1, 0))], rulers=rulers, room=room)
        assert max(map(len, drawn.splitlines())) <= room
        found = []
        lines = ["", *drawn.splitlines()][not drawn.startswith("┌") :]
        for ruler, top_row in zip(lines[::7], lines[2::7], strict=True):
            numbers = {one.end(): int(one[0]) for one in re.finditer(r"\b\d+", top_row)}
            found += numbers.values()
            for name in re.finditer(r"c(\d+)", ruler):
                assert numbers[name.end()] == grid[0][int(name[1]) - 1]
        assert found == grid[0]

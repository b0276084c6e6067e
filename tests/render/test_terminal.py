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

from itertools import permutations, product
from random import Random

import pytest

import dominosa
from dominosa import InputError, Level, NoSolutionError, Technique, generate, generate_batch, grade
from dominosa.core.phrases import language_codes, options_in, shipped_language
from dominosa.grids.generator.outlines import outline_of
from dominosa.grids.generator.shapes import named_shapes
from tests.marks import slow_if_interpreted
from tests.oracle import brute_force

CELLS = list(product(range(7), range(8)))
SIZES = [size for sizes in named_shapes().values() for size in sizes]


def mixed(count, seed):
    rng = Random(seed)
    return dict(zip(rng.sample(CELLS, count), rng.sample([*range(7)] * 4, count), strict=True))


def made_with(count, **asked):
    return [made.puzzle for made in generate_batch(count, seed=1, **asked)]


def assert_is_puzzle(puzzle, level, pins=()):
    assert len(brute_force(puzzle)) == 1
    assert grade(puzzle).level == level
    assert {cell: puzzle.number_at(cell) for cell in puzzle.tinted} == dict(pins)


@slow_if_interpreted
@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize(
    "pins",
    [mixed(16, 1), {(0, column): 0 for column in range(8)}, {(at, at): 6 for at in range(7)}],
    ids=["mixed", "row", "diagonal"],
)
def test_fixed_numbers_stand_in_a_puzzle_of_the_level(pins, level):
    for puzzle in made_with(2, pins=pins, level=level):
        assert_is_puzzle(puzzle, level, pins)


@pytest.mark.parametrize(
    "asked",
    [
        {"tiles": "0..6 partial", "shape": ["#####"] * 4},
        {"tiles": "0..3 x2"},
        {"order": 20, "level": "easy"},
        {"score": (100, 105), "level": "medium"},
        {"givens": 3},
    ],
)
def test_fixed_numbers_go_with_other_options(asked):
    pins = {(row, column): (row + 2 * column) % 4 for row in (0, 2) for column in range(4)}
    [puzzle] = made_with(1, pins=pins, **asked)
    assert {cell: puzzle.number_at(cell) for cell in pins} == pins
    assert grade(puzzle, from_position=True).level == asked.get("level", "medium")


def test_numbers_in_an_outline_are_pins_but_a_grid_of_numbers_is_only_a_shape():
    pinned = generate(3, seed=1, pins="r2c2=2, r2c3=0")
    assert generate(seed=1, shape="#####/#20##/#####/#####") == pinned
    assert generate(seed=1, shape=["#####", "#2###", "#####", "#####"], pins={(1, 2): 0}) == pinned
    assert generate(seed=1, shape=["11111"] * 4) == generate(3, seed=1)
    assert outline_of("# 12 .\n\n10 # #\n") == (
        ((0, 0, None), (0, 0, 0)),
        (((0, 1), 12), ((1, 0), 10)),
    )


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"pins": "r1c1=7"}, "no tile shows that number; choose a number up to 6, or `order=7`"),
        ({"pins": "r1c1=0", "tiles": "1..3"}, "choose 1, 2 or 3"),
        ({"pins": dict.fromkeys(CELLS[:9], 4)}, "fixes 4 in 9 cells.*at most 8"),
        ({"pins": dict.fromkeys(CELLS[:8:2] + CELLS[16:24:2], 4)}, "no room for 4-4"),
        ({"pins": "r8c1=1"}, "r8c1, which is not a cell.* 7 rows and 8 columns"),
        ({"pins": "r1c1=1", "shape": "heart"}, "not a cell"),
        ({"pins": "r1c1=1 r1c1=2"}, "both 1 and 2"),
        ({"pins": "c1=2"}, "like r4c3=2"),
        ({"shape": "###/##9"}, "`shape` puts 9 in r2c3"),
        ({"shape": "hart"}, "not a known shape; choose heart, "),
        ({"shape": "heart", "order": 5}, "choose `order=6` or `order=4`"),
        ({"shape": "star", "order": 4, "level": "hard"}, "goes up to `level='medium'`"),
        ({"needs": "trial", "level": "easy"}, "means `level='fiendish'`"),
        ({"needs": "only-place", "shape": "heart", "tiles": "0..6 partial"}, "partial set"),
        ({"pins": "r1c1=1", "level": None}, "chance"),
    ],
)
def test_a_theme_that_cannot_be_is_refused_before_any_search(asked, message):
    with pytest.raises(InputError, match=message) as refusal:
        generate_batch(1, **asked)
    assert options_in(refusal.value.message)
    said = {shipped_language(code).tell(refusal.value.message) for code in language_codes()}
    assert len(said) == len(language_codes())


def test_numbers_that_clash_are_named_and_the_rest_make_a_puzzle():
    """The corner takes 3-3 either way, so the other corner cannot."""
    rest = "r1c1=3 r1c2=3 r2c1=3 r4c4=1 r6c8=3 r7c7=3"
    with pytest.raises(NoSolutionError, match=r"without r7c8=3$"):
        generate(pins=f"{rest} r7c8=3", seed=1)
    assert generate(pins=rest, seed=1).grid[0][:2] == (3, 3)


def test_a_theme_is_refused_as_clashing_only_if_no_puzzle_shows_it():
    """Every unique puzzle of order 2 is known from dealing all tiles onto all tilings."""
    cells = list(product(range(3), range(4)))
    tilings = brute_force(dominosa.Puzzle([[0] * 4] * 3, [(0, 0)] * 6))
    turned = [{tile, tile[::-1]} for tile in dominosa.TileSet.full(2)]
    solutions = {}
    for tiling, halves in product(tilings, product(*turned)):
        order = [cells.index(cell) for slot in tiling for cell in slot]
        places = [order.index(at) for at in range(12)]
        for dealt in permutations(halves):
            numbers = sum(dealt, ())
            grid = tuple(numbers[place] for place in places)
            solutions[grid] = solutions.get(grid, 0) + 1
    unique = [grid for grid, count in solutions.items() if count == 1]
    outcomes = set()
    for seed in range(30):
        rng = Random(seed)
        pins = dict(zip(rng.sample(range(12), 7), rng.sample([0, 1, 2] * 4, 7), strict=True))
        exists = any(all(grid[at] == pins[at] for at in pins) for grid in unique)
        try:
            made_with(1, order=2, level="easy", pins={cells[at]: pins[at] for at in pins})
        except (InputError, NoSolutionError):
            assert not exists
            outcomes.add("refused")
        except dominosa.GaveUpError:
            continue  # at this level
        else:
            assert exists
            outcomes.add("made")
    assert outcomes == {"refused", "made"}


@slow_if_interpreted
@pytest.mark.parametrize("size", SIZES, ids=lambda size: f"{size.name}-{size.order}")
def test_each_shape_gives_each_level_that_it_offers(size):
    for level in size.levels:
        puzzle = generate(size.order, level, seed=1, shape=size.name, verify=False)
        rows = ["".join("." if cell is None else "#" for cell in row) for row in puzzle.grid]
        assert (tuple(rows), puzzle.order) == (size.rows, size.order)
        assert_is_puzzle(puzzle, level)


def test_each_shape_has_both_sizes_and_a_name_in_each_language():
    for name, sizes in named_shapes().items():
        assert [size.order for size in sizes] == [6, 4]
        for code in language_codes():
            assert f"shape_name.{name}" in shipped_language(code).phrases


def test_a_shape_takes_the_size_that_the_tiles_cover():
    assert generate(shape="Egg", seed=1).order == 6
    assert generate(shape="egg", tiles="1..5", seed=1).width == 6
    assert generate(shape="egg", tiles="0..5 partial", seed=1).width == 6


@slow_if_interpreted
@pytest.mark.parametrize("technique", Technique)
def test_a_needed_technique_is_used_and_nothing_harder(technique):
    for puzzle in made_with(2, order=5, needs=technique):
        assert_is_puzzle(puzzle, technique.level)
        assert technique in {step.technique for step in dominosa.explain(puzzle)}
        if technique is not Technique.ONLY_PLACE:  # a cell with one partner is noticed first
            assert grade(puzzle).techniques[-1] is technique


def is_solved_by_only_place(puzzle):
    free = {(r, c) for r, row in enumerate(puzzle.grid) for c in range(len(row))}
    tiles = set(puzzle.tiles)
    while tiles:
        slots = [((r, c), far) for r, c in free for far in free & {(r, c + 1), (r + 1, c)}]
        places = {tile: [s for s in slots if puzzle.tile_at(s) == tile] for tile in tiles}
        if not (forced := [tile for tile in tiles if len(places[tile]) == 1]):
            return False
        tiles.remove(forced[0])
        free -= set(places[forced[0]][0])
    return True


def test_the_two_easy_techniques_are_told_apart():
    assert all(map(is_solved_by_only_place, made_with(5, needs="only-place")))
    assert not any(map(is_solved_by_only_place, made_with(5, needs="only-partner")))

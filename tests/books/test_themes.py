import pytest

from dominosa import InputError, grade, read_all, write_book
from dominosa.books.recipe_file import read_recipe, recipe_of
from dominosa.books.remaking import renewed
from dominosa.grids.generator.shapes import named_shapes

SHORT = "seed = 1\nprint_on_demand = false\nlessons = false\n[[section]]\n"


def outline(puzzle):
    return tuple("".join("." if cell is None else "#" for cell in row) for row in puzzle.grid)


def make(folder, keys):
    (folder / "book.toml").write_text(SHORT + keys)
    write_book(folder / "book.toml", folder / "book.pdf")
    return read_all(folder / "book.puzzles.jsonl")


def test_shapes_take_turns_and_each_grows_harder(tmp_path):
    (tmp_path / "bar.txt").write_text("######\n" * 5)
    puzzles = make(tmp_path, "count = 8\norder = 4\nshape = ['heart', 'bar.txt', 'fish']")
    turns = [named_shapes()["heart"][1].rows, ("######",) * 5, named_shapes()["fish"][1].rows]
    assert list(map(outline, puzzles)) == (turns * 3)[:8]
    for turn in range(3):
        scores = [grade(puzzle).score for puzzle in puzzles[turn::3]]
        assert scores == sorted(scores)


def test_a_theme_survives_a_reprint_and_is_there_for_the_next_volume(tmp_path):
    puzzles = make(tmp_path, "count = 3\norder = 4\npins = 'r1c1=2, r1c2=0'\nneeds = 'twin-pair'")
    for puzzle in puzzles:
        assert (puzzle.grid[0][:2], puzzle.tinted) == ((2, 0), ((0, 0), (0, 1)))
        assert grade(puzzle).techniques[-1] == "twin-pair"
    write_book(tmp_path / "book.resolved.toml", tmp_path / "again.pdf")
    assert (tmp_path / "again.pdf").read_bytes() == (tmp_path / "book.pdf").read_bytes()
    [section] = read_recipe(tmp_path / "again.resolved.toml").sections
    assert renewed(section) == read_recipe(tmp_path / "book.toml").sections[0]


@pytest.mark.parametrize("is_current_folder", [False, True])
def test_a_file_beside_the_recipe_comes_before_a_name(tmp_path, monkeypatch, is_current_folder):
    (tmp_path / "heart").write_text("####\n" * 3)
    if is_current_folder:
        monkeypatch.chdir(tmp_path)
    folder = tmp_path.relative_to(tmp_path) if is_current_folder else tmp_path
    [puzzle] = make(folder, "count = 1\nlevel = 'easy'\nshape = 'heart'")
    assert outline(puzzle) == ("####",) * 3


def test_a_form_lists_shapes_with_commas():
    def shapes(text):
        return recipe_of({"section": [{"shape": text}]}).sections[0].shape

    assert shapes("heart, ##/#2,star") == ("heart", "##/#2", "star")
    assert shapes("hearts, stars.txt") == ("hearts, stars.txt",)
    assert shapes("") == ()


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("shape = 'hart'", "not a known shape"),
        ("pins = 'r1c1=7'", "no tile shows"),
        ("needs = 'trial'\nlevel = 'easy'", "leave the level out"),
        ("kind = 'squares'\nneeds = 'trial'", "does not go with"),
    ],
)
def test_a_bad_theme_is_refused_at_its_section(tmp_path, keys, message):
    with pytest.raises(InputError, match=f"section 1: .*{message}"):
        make(tmp_path, keys)

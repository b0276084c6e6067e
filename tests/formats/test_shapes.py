import pytest

from dominosa import InputError, Puzzle
from dominosa.formats.shapes import read_shape


@pytest.fixture
def read(tmp_path):
    def written_and_read(text):
        (tmp_path / "shape.txt").write_text(text)
        return read_shape(tmp_path / "shape.txt")

    return written_and_read


@pytest.mark.parametrize(
    "text", [".##.\n####\n", ".#2.\n####\n", "# 10 #\n# # #\n", "0121\n2102\n20##\n"]
)
def test_an_outline_may_have_numbers(read, text):
    assert read(text) == text


@pytest.mark.parametrize("text", ["001\n011\n", "0 0 1 #\n# 0 1 1\n"])
def test_a_whole_grid_is_a_puzzle_even_with_hashes_for_holes(read, text):
    assert isinstance(read(text), Puzzle)


def test_anything_else_is_refused_with_its_file(read):
    with pytest.raises(InputError, match=r"shape\.txt"):
        read("a heart, please")

import datetime
import io
import zipfile
from pathlib import Path

import openpyxl
import pytest

from dominosa.core.puzzle import Puzzle
from dominosa.formats import read, read_all
from tests.formats.grids import FIRST, RING, SECOND, SMALL, changed, found_in, mistyped

XLS = Path(__file__).parent / "samples/workbook.xls"
ODS_CONTENT = """<office:document-content xmlns:office="o" xmlns:table="t" xmlns:text="x">
<office:body><office:spreadsheet><table:table table:name="Week">{}</table:table>
</office:spreadsheet></office:body></office:document-content>"""


def xlsx(*sheets, change=lambda sheet: None):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for number, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(f"Day {number}")
        for row in rows:
            sheet.append(row)
        change(sheet)
    book.save(data)
    return data.getvalue()


def zipped(parts):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return data.getvalue()


def ods(*rows):
    """Each row is how often it is repeated, and its cells; each cell likewise."""
    value = ' office:value-type="float" office:value="{}"'
    content = "".join(
        f'<table:table-row table:number-rows-repeated="{times}">'
        + "".join(
            f'<table:table-cell table:number-columns-repeated="{count}"'
            f"{'' if number is None else value.format(number)}/>"
            for count, number in cells
        )
        + "</table:table-row>"
        for times, cells in rows
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": ODS_CONTENT.format(content),
        }
    )


def test_every_sheet_is_read_as_its_csv_would_be(tmp_path):
    pair = [[None, *left, None, *right] for left, right in zip(FIRST, SECOND, strict=True)]
    as_text = [[f"{number}" for number in row] for row in mistyped(FIRST)]
    sheets = [
        [["Read me"], [2026]],
        [[], [None, "Sunday,\npage 3"], *RING, ["placed: r1c1-r1c2"]],
        [],
        [[datetime.date(2026, 12, 25)], [], *pair],
        [["tiles: 0..6"], *as_text],
    ]
    (tmp_path / "week").write_bytes(xlsx(*sheets))
    assert read_all(tmp_path / "week") == [
        Puzzle(RING, title="Sunday, page 3", placed="r1c1-r1c2"),
        Puzzle(FIRST, title="2026-12-25"),
        Puzzle(SECOND),
        Puzzle(mistyped(FIRST)),
    ]


def test_xls_and_ods():
    grid = [[3, 1, 0, 0, 1], [2, 2, 3, 3, 3], [2, 1, 1, 1, 2], [3, 0, 2, 0, 0]]
    assert read(XLS) == Puzzle(grid, title="Sunday")
    margin = (1_048_570, [(16_384, None)])
    rows = [(1, [(1, 1), (2, 0), (16_381, None)]), (1, [(1, 0), (2, 1)])]
    assert found_in(ods(*rows, margin)) == [SMALL]


def test_a_date_is_no_number():
    date = datetime.datetime(2026, 1, 2)
    first, bad = found_in(xlsx(FIRST, [[], *changed(SECOND, 2, 3, date)]))
    assert first == FIRST
    assert bad.startswith("sheet 'Day 2': line 4, cell 4: '2026-01-02' is not a whole number")
    assert "makes a date of 1-2" in bad
    assert "there are dates" in found_in(xlsx([[date] * 4] * 7))[0]


@pytest.mark.parametrize("cells", ["C3:D3", "C3:C4", "G1:H1"])
def test_merged_cells_are_no_holes(cells):
    data = xlsx(FIRST, change=lambda sheet: sheet.merge_cells(cells))
    assert "'(merged)' is not a whole number" in found_in(data, tiles="6 partial")[0]


def test_a_grid_of_merged_cells_under_a_merged_title():
    def draw(sheet):
        sheet["A1"] = "Sunday"
        sheet.merge_cells("A1:P1")
        for r, row in enumerate(FIRST, 1):
            for c, number in enumerate(row):
                sheet.cell(2 * r, 2 * c + 1, number)
                sheet.merge_cells(None, 2 * r, 2 * c + 1, 2 * r + 1, 2 * c + 2)

    assert found_in(xlsx([], change=draw)) == [FIRST]


def test_past_the_limits():
    for corner in (1_048_576, 16_384), (3000, 1000):
        sparse = xlsx(FIRST, change=lambda sheet, corner=corner: sheet.cell(*corner, 1))
        assert "used range is past the limit of 2,000,000 cells" in found_in(sparse)[0]
    assert "too large" in found_in(ods((10**6, [(1000, 0)])))[0]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[:4],
        lambda data: data[: len(data) // 2],
        lambda data: data[:20] + bytes(1500) + data[1520:],
    ],
)
def test_a_damaged_file_gets_one_line(damage):
    for data in (xlsx(FIRST), XLS.read_bytes()):
        [message] = found_in(damage(data))
        assert "damaged" in message
        assert "\n" not in message


def test_another_archive_is_not_a_workbook():
    assert "not a workbook" in found_in(zipped({"word/document.xml": "<a/>"}))[0]


@pytest.mark.parametrize("state", ["hidden", "veryHidden"])
def test_a_hidden_sheet_is_read_with_a_warning(tmp_path, state):
    def hide(sheet):
        sheet.sheet_state = state if sheet.title == "Day 2" else "visible"

    (tmp_path / "week").write_bytes(xlsx(FIRST, SECOND, change=hide))
    with pytest.warns(UserWarning) as caught:
        assert read_all(tmp_path / "week") == [Puzzle(FIRST), Puzzle(SECOND)]
    [warning] = caught
    assert str(warning.message).endswith("#2: it is on hidden sheet 'Day 2'")

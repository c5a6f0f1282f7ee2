"""Archives, workbooks, sheets with margins, and encodings."""
import bz2
import gzip
import io
import itertools
import lzma
import random
import tarfile
import zipfile

import pytest
from product import EXAMPLE, GRID, SOLUTION, random_puzzle, records, records_of_any_verdict, run


def zipped(members, method=zipfile.ZIP_DEFLATED):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", method) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return out.getvalue()


def tarred(data):
    out, member = io.BytesIO(), tarfile.TarInfo("a.txt")
    member.size = len(data)
    with tarfile.open(fileobj=out, mode="w:gz") as archive:
        archive.addfile(member, io.BytesIO(data))
    return out.getvalue()


PACKERS = {"xz": lzma.compress, "bzip2": bz2.compress, "zip": lambda data: zipped({"a.txt": data}), "tar.gz": tarred}


@pytest.mark.parametrize("pack", PACKERS.values(), ids=PACKERS)
def test_packed_files_are_read_and_counted_after_unpacking(pack):
    data = pack(f"{EXAMPLE}\n".encode() * 5000)
    assert [r["puzzle"] for r in records("check", input=data)] == [EXAMPLE] * 5000
    *some, last = records("check", "--max-file-size", "100K", input=data, status=2)
    assert len(some) <= 102400 // 82 and "max_file_size" in last["message"]
    assert records("check", input=data[:len(data) // 2], status=2)[-1]["status"] == "error"


def test_a_damaged_zip_member_is_an_error():
    data = zipped({"a.txt": f"{EXAMPLE}\n"}, zipfile.ZIP_STORED).replace(b"53..7", b"53..8")
    assert "CRC" in records("check", input=data, status=2)[-1]["message"]


def test_each_member_has_its_own_syntax_and_encoding():
    got = records("check", status=2, input=zipped({
        "a.txt": GRID, "README": "Some puzzles", "__MACOSX/._a.txt": bytes(99), "b.bin": bytes(99),
        "c.csv": f"id,puzzle\n1,{EXAMPLE}\n2,{EXAMPLE[1:]}".encode("utf-16")}))
    assert [r["puzzle"] for r in got] == [EXAMPLE, None, EXAMPLE, None]
    assert got[1]["message"].endswith("(in b.bin)") and got[3]["message"] == "line 3: 80 cells, expected 81 (in c.csv)"


def test_no_member_is_lost_to_its_name_or_its_packing():
    got = records("check", status=2, input=zipped({
        "word/a.txt": EXAMPLE, "xl/b.txt": EXAMPLE, "mimetypes": EXAMPLE, "c.gz": gzip.compress(EXAMPLE.encode(), mtime=0x6b2ec5db)}))
    assert [r["puzzle"] for r in got] == [EXAMPLE] * 3 + [None]


def xlsx(*sheets):
    """As Excel writes it: only cells that hold something, and the strings in a part that comes last."""
    strings, members = [], {"[Content_Types].xml": "<Types/>"}

    def cell(row, column, value):
        if value.isdigit() and len(value) < 9:
            return f'<c r="{chr(65 + column)}{row}"><f>1+1</f><v>{value}</v></c>'
        strings.append(f"<si><r><t>{value[:2]}</t></r><r><t>{value[2:]}</t></r><rPh><t>x</t></rPh></si>")
        return f'<c r="{chr(65 + column)}{row}" t="s"><v>{len(strings) - 1}</v></c>'
    for number, sheet in reversed(list(enumerate(sheets, 1))):
        rows = (f'<row r="{r}">' + "".join(cell(r, c, value) for c, value in enumerate(row) if value) + "</row>" for r, row in enumerate(sheet, 1) if any(row))
        members[f"xl/worksheets/sheet{number}.xml"] = f"<worksheet><sheetData>{''.join(rows)}</sheetData></worksheet>"
    return zipped(members | {"xl/sharedStrings.xml": f"<sst>{''.join(strings)}</sst>"})


def ods(sheet):
    """As LibreOffice writes it: runs of empty cells and rows as one, out to the sheet's end."""
    def cell(value):
        return f"<table:table-cell><office:annotation><text:p>9</text:p></office:annotation><text:p>{value}</text:p></table:table-cell>"
    rest = '<table:table-cell table:number-columns-repeated="16000"/>'
    rows = "".join(f"<table:table-row>{''.join(map(cell, row))}{rest}</table:table-row>" for row in sheet)
    rows += f'<table:table-row table:number-rows-repeated="1048000">{rest}</table:table-row>'
    return zipped({"mimetype": "application/vnd.oasis.opendocument.spreadsheet", "content.xml": f"<a><table:table>{rows}</table:table></a>"})


def exported(sheet):
    return "".join(",".join(row) + "\n" for row in sheet)


def placed(puzzle, top, left, bottom=0, right=0, size=9):
    rows = [[""] * left + [c.strip(".") for c in puzzle[i:i + size]] + [""] * right for i in range(0, size * size, size)]
    return [[""] * len(rows[0])] * top + rows + [[""] * len(rows[0])] * bottom


@pytest.mark.parametrize("saved", [xlsx, ods, exported], ids=["xlsx", "ods", "csv"])
def test_a_grid_anywhere_on_a_sheet_is_read_right_or_refused(saved):
    rng, right = random.Random(1), 0
    for trial in range(40):
        size = rng.choice([9, 9, 9, 6, 8])
        edge = rng.choice([(), range(size), range(size * size - size, size * size), range(0, size * size, size), range(size - 1, size * size, size)])
        puzzle = "".join("." if n in edge and size == 9 else c for n, c in enumerate(random_puzzle(rng, size, 0.3)[0]))
        margins = [rng.randrange(3) for _ in range(4)]
        [got] = records_of_any_verdict("check", input=saved(placed(puzzle, *margins, size)))
        assert got["puzzle"] in (puzzle, None), (trial, margins, puzzle)
        right += got["puzzle"] == puzzle
    assert right >= 38


NO_NINE = ".................1.....2.3......45.6..3.......17...8.....16......8....4..6.5..2.."


def test_a_9x9_without_a_9_and_with_empty_edges_is_no_8x8():
    assert [r["puzzle"] for r in records("check", input=exported(placed(NO_NINE, 0, 0)))] == [NO_NINE]
    for margins in itertools.product(range(2), repeat=4):
        [got] = records_of_any_verdict("check", input=exported(placed(NO_NINE, *margins)))
        assert got["puzzle"] in (NO_NINE, None), margins


def sparse_puzzles(rng, count):
    """Too thin to clash when cut in the wrong place, and often with an empty row or column at an edge."""
    edges = [()] * 4 + [range(9), range(72, 81), range(0, 81, 9), range(8, 81, 9)]
    for _ in range(count):
        edge, solution = rng.choice(edges), random_puzzle(rng, 9, 0.3)[1]
        clues = {9 * row + column for row in range(9) for column in rng.sample(range(9), 3)}
        yield "".join(c if n in clues and n not in edge else "." for n, c in enumerate(solution))


@pytest.mark.parametrize("saved", [xlsx, exported], ids=["xlsx", "csv"])
@pytest.mark.parametrize("spacing, left", [(0, 0), (1, 0), (2, 0), (0, 1), (1, 2)])
def test_evenly_spaced_grids_on_one_sheet_are_all_read(saved, spacing, left):
    puzzles = list(sparse_puzzles(random.Random(spacing + left), 60))
    sheet = [row for puzzle in puzzles for row in placed(puzzle, 0, left, spacing)]
    assert [r["puzzle"] for r in records("check", input=saved(sheet))] == puzzles


@pytest.mark.parametrize("layout", [
    lambda rng, puzzle: exported(placed(puzzle, 0, 0, rng.randint(1, 3))),
    lambda rng, puzzle: exported(placed(puzzle, *(rng.randrange(2) for _ in range(4)))) + "\n",
], ids=["uneven spacing", "margins and blank lines"])
def test_each_of_many_sparse_grids_is_read_right_or_refused(layout):
    rng = random.Random(1)
    puzzles = list(sparse_puzzles(rng, 200))
    got = [r["puzzle"] for r in records_of_any_verdict("check", input="".join(layout(rng, puzzle) for puzzle in puzzles))]
    assert len(got) == len(puzzles) and got.count(None) < 70
    assert all(found in (puzzle, None) for found, puzzle in zip(got, puzzles))


@pytest.mark.parametrize("gaps", [(0, 0, 1), (1, 0, 0), (0, 1, 2, 0), (0, 4, 0), (0, 4, 1), (1, 5, 3), (0, 0, 1, 0, 2, 0, 1)], ids=str)
@pytest.mark.parametrize("empty_row", [0, 8], ids=["first", "last"])
def test_a_few_grids_with_an_empty_edge_row_are_read_right_or_refused(gaps, empty_row):
    """`gaps` counts the empty rows above each grid, and under the last."""
    rng, right = random.Random(1), 0
    for _ in range(20):
        puzzles = [random_puzzle(rng, 9, 0.3)[0] for _ in gaps[1:]]
        odd = rng.randrange(len(puzzles))
        puzzles[odd] = puzzles[odd][:9 * empty_row] + "." * 9 + puzzles[odd][9 * empty_row + 9:]
        sheet = [row for puzzle, gap in zip(puzzles, gaps) for row in placed(puzzle, gap, 0)] + [[""] * 9] * gaps[-1]
        got = [r["puzzle"] for r in records_of_any_verdict("check", input=exported(sheet))]
        assert len(got) == len(puzzles) and all(found in (puzzle, None) for found, puzzle in zip(got, puzzles))
        right += got == puzzles
    assert right >= 15


def test_a_mistyped_10_spoils_only_its_own_grid():
    sheet = [list(row) for _ in range(3) for row in placed(EXAMPLE, 0, 1, 1)]
    sheet[10][1] = "10"
    assert [r["puzzle"] for r in records("check", input=exported(sheet), status=2)] == [EXAMPLE, None, EXAMPLE]


@pytest.mark.parametrize("puzzle, size, margins", [
    ("54.1.321.....24.5.3.54.2...2.4.3....", 6, (0, 2, 2, 0)),
    ("1..4.4..2..3..2.", 4, (1, 1, 3, 0)),
], ids=["a 6x6 without a 6", "a 4x4 on eight rows"])
def test_margins_do_not_change_a_small_grid(puzzle, size, margins):
    assert [r["puzzle"] for r in records("check", input=exported(placed(puzzle, *margins, size)))] == [puzzle]


def test_sheets_come_in_order_with_their_shared_strings():
    table = [["id", "puzzle", "answer", "note"], ['a,"b"', EXAMPLE, SOLUTION, "x"], ["c", "5.3007E+80", "", ""]]
    got = records("check", input=xlsx(placed(EXAMPLE, 0, 0), [["Notes"]], table), status=2)
    assert [(r["id"], r["status"]) for r in got] == [(None, "valid"), ('a,"b"', "correct"), ("c", "error")]
    assert "rounded" in got[2]["message"] and got[2]["message"].endswith("(in sheet 3)")


def test_a_workbook_that_repeats_a_cell_without_end_is_refused():
    cells = '<table:table-cell table:number-columns-repeated="16000"><text:p>1</text:p></table:table-cell>'
    data = zipped({"content.xml": f'<a><table:table><table:table-row table:number-rows-repeated="1000000">{cells}</table:table-row></table:table></a>'})
    [got] = records("check", input=data, status=2)
    assert "too many cells" in got["message"]


ENTITY = '<!DOCTYPE a [<!ENTITY b "1">]><a/>'


@pytest.mark.parametrize("data, said", [
    (ENTITY, "entities"), ("<sudoku>" + "<a>" * 99, "64 deep"),
    (zipped({"content.xml": ENTITY}), "entities"), (zipped({"content.xml": "<a>" * 99}), "64 deep"),
    (zipped({"xl/worksheets/sheet1.xml": '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'}), "too many cells"),
    ("[/*\n" * 300000, "1 MiB"),
], ids=["entity", "depth", "entity in a book", "depth in a book", "far corner", "open comments"])
def test_what_would_swell_or_crawl_is_one_error(data, said):
    got = records("check", input=data, status=2)
    assert said in got[0]["message"] and len(got) <= 2


def test_a_named_encoding_needs_no_detector():
    data = ("数独の問題です。" * 40 + "\n" + GRID).encode("utf-16-le")
    assert [r["puzzle"] for r in records("check", "--encoding", "UTF-16LE", input=data)] == [EXAMPLE]


@pytest.mark.parametrize("encoding, words", [
    ("utf-16-le", []), ("utf-32-be", []), ("utf-32", []), ("utf-16", ["--encoding", "CP1251"]), ("utf-8-sig", ["--encoding", "CP1251"]),
    ("cp1251", ["--encoding", "CP1251"]), ("shift_jis", ["--encoding", "SHIFT_JIS"])])
def test_an_id_survives_any_encoding(encoding, words):
    [got] = records("check", *words, input=f"id,puzzle\nЖук,{EXAMPLE}\n".encode(encoding))
    assert got["id"] == "Жук"


def test_an_unknown_encoding_is_refused():
    assert "iconv" in run("check", "--encoding", "nope", status=2).stderr

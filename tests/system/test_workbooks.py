"""What xlsx and ods files hold beside plain cells, and their limits."""
import resource
import zipfile

import pytest
from product import EXAMPLE, SANITIZED, SOLUTION, records
from spreadsheets import links, ods, ods_of_xml, placed, rows_of, xlsx, xlsx_of_parts, xlsx_parts, xlsx_rows, zipped

in_each_format = pytest.mark.parametrize("book", [xlsx, ods], ids=["xlsx", "ods"])
SPACED = [" ".join(row) for row in rows_of(EXAMPLE, ".")]


@in_each_format
def test_visible_sheets_come_in_order_with_their_names(book):
    table = [["id", "puzzle", "answer", "note"], ['a,"b"', EXAMPLE, SOLUTION, "x"], ["c", "5.3007E+80", "", ""]]
    sheets = {"Key": rows_of(SOLUTION), "Mon &amp; Tue": placed(EXAMPLE, 1, 27), "Empty": [], "Notes": [["Notes"]], "List": table}
    got = records("check", input=book(sheets, hidden=["Key"]), status=2)
    assert [(r["id"], r["status"]) for r in got] == [(None, "valid"), ('a,"b"', "correct"), ("c", "error")]
    assert got[0]["part"] == "Mon & Tue!AB2" and "rounded" in got[2]["message"] and "List" in got[2]["message"]


@in_each_format
@pytest.mark.parametrize("lines, puzzle", [
    ([EXAMPLE], EXAMPLE), (SPACED, EXAMPLE), (["\n".join(SPACED)], EXAMPLE), ([line.replace(" ", "") for line in SPACED], EXAMPLE),
    (SPACED[:3] + ["------+-------+------"] + SPACED[3:6] + ["──────┼───────┼──────"] + SPACED[6:], EXAMPLE),
    ([",".join(row) for row in rows_of(EXAMPLE)], EXAMPLE),
    (["1 2 . .", "3 4 . 2", ". 1 4 .", "4 . 2 1"], "12..34.2.14.4.21"),
], ids=["a line", "a row in each cell", "a grid in one cell", "packed rows", "borders", "CSV", "4x4"])
def test_text_that_was_pasted_into_a_sheet_is_read(book, lines, puzzle):
    got = records("check", input=book({"a": [["Saved on"], ["2024-2-29"], *(["", line] for line in lines)]}))
    assert [(r["puzzle"], r["part"]) for r in got] == [(puzzle, "a!B3")]


def test_escaped_characters_are_decoded():
    drawn = "".join(" ".join(row) + "_x000D_\n" for row in rows_of(EXAMPLE, "0"))
    [got] = records("check", input=xlsx({"a": [["id", "puzzle"], ["a_x005F_x000D__x00e9__x_", drawn]]}))
    assert (got["id"], got["puzzle"]) == ("a_x000D_é_x_", EXAMPLE)


def with_cell(content):
    rows = rows_of(EXAMPLE)
    rows[3][2] = content
    return {"Monday": rows}


@pytest.mark.parametrize("data, said", [
    (xlsx(with_cell("<f>2+3</f><v/>")), "the formula '=2+3' has no result"),
    (xlsx(with_cell("<f>2+3</f><v>0</v>"), after_list='<calcPr fullCalcOnLoad="1"/>'), "the formula '=2+3' has no result"),
    (xlsx(with_cell(' t="b"><v>1</v>')), "'true'"),
    (xlsx(with_cell(' t="e"><f>1/0</f><v>#DIV/0!</v>')), "'#DIV/0!'"),
    (xlsx(with_cell(' t="s"><v>7</v>')), "'#REF!'"),
    (ods(with_cell(' table:formula="of:=2+3">')), "has no result"),
    (ods(with_cell(' office:value-type="boolean" office:boolean-value="true"><text:p>1</text:p>')), "'true'"),
    (ods(with_cell(' office:value-type="float" office:value="8.6"><text:p>9</text:p>')), "'8.6'"),
    (ods(with_cell(' office:value-type="float" office:value="0" calcext:value-type="error"><text:p>Err:502</text:p>')), "'Err:502'"),
], ids=["no result", "0 for no result", "true", "failed", "no such string", "no result in ods", "true in ods", "rounded", "failed in ods"])
def test_a_cell_that_only_looks_like_a_clue_or_a_blank_is_an_error(data, said):
    [got] = records("check", input=data, status=2)
    assert got["message"].startswith("Monday!C4: ") and said in got["message"]


@pytest.mark.parametrize("data, clue", [
    (xlsx(with_cell("<f>4+5</f><v>9</v>")), "9"),
    (xlsx(with_cell(' t="str"><f>""</f><v></v>')), "."),
    (xlsx(with_cell(' t="inlineStr"><is><t> 9 </t></is>')), "9"),
    (ods(with_cell("<draw:custom-shape><text:p>4</text:p></draw:custom-shape>")), "."),
    (ods(with_cell("<text:p><text:s/><text:span>9</text:span><draw:frame><text:p>4</text:p></draw:frame></text:p>")), "9"),
    (ods(with_cell(' table:formula="of:=A20"><text:p/>')), "."),
], ids=["a result", "an empty result", "text", "a shape", "a shape in text", "an empty result in ods"])
def test_a_cell_is_its_stored_value(data, clue):
    assert [r["puzzle"] for r in records("check", input=data)] == [EXAMPLE[:29] + clue + EXAMPLE[30:]]


def with_styles(rows, after_list=""):
    parts = xlsx_parts([xlsx_rows(rows, [])], after_list=after_list)
    parts["book/_rels/list.xml.rels"] = links(("worksheet", "../data/0.xml"), ("styles", "looks.xml"))
    codes = ["[$-407]d.m.yy h:mm", "[Red]0 &quot;days&quot;\\h", "[Magenta][hh]:mm"]
    formats = "".join(f'<numFmt numFmtId="{164 + n}" formatCode="{code}"/>' for n, code in enumerate(codes))
    styles = "".join(f'<xf numFmtId="{n}"/>' for n in (0, 14, 164, 165, 166, 46))
    looks = f'<numFmts>{formats}</numFmts><cellStyleXfs><xf numFmtId="14"/></cellStyleXfs><cellXfs>{styles}</cellXfs>'
    return zipped(parts | {"book/looks.xml": f"<styleSheet>{looks}</styleSheet>"})


def inline(text):
    return f' t="inlineStr"><is><t>{text}</t></is>'


@pytest.mark.parametrize("cell, after_list, shown", [
    (' s="1"><v>46082</v>', "", "2026-03-01"), (' s="1"><v>44620</v>', '<workbookPr date1904="1"/>', "2026-03-01"),
    (' s="2"><v>46082.604166666664</v>', "", "2026-03-01 14:30:00"), (' s="2"><v>0.5</v>', "", "12:00:00"),
    (' s="4"><v>1.25</v>', "", "30:00:00"), (' s="5"><v>100.0625</v>', "", "2401:30:00"),
    (' s="3"><v>46082</v>', "", "46082"), (' s="0"><v>46082</v>', "", "46082"), (' s="1"><v>-1</v>', "", "-1")])
def test_a_date_is_read_as_one(cell, after_list, shown):
    assert [r["id"] for r in records("check", input=with_styles([[inline("id"), inline("puzzle")], [cell, inline(EXAMPLE)]], after_list))] == [shown]


def test_a_date_in_ods_is_spelled_as_in_xlsx():
    dates = [f' office:value-type="date" office:date-value="2026-03-01{time}"><text:p>1.3.</text:p>' for time in ("", "T14:30:00")]
    got = records("check", input=ods({"a": [["id", "puzzle"], *([date, EXAMPLE] for date in dates)]}))
    assert [r["id"] for r in got] == ["2026-03-01", "2026-03-01 14:30:00"]


def test_a_thousand_sheets_are_read():
    got = records("check", input=xlsx_of_parts([xlsx_rows(rows_of(EXAMPLE), [])] * 1000))
    assert [r["part"] for r in got] == [f"Sheet{n + 1}!A1" for n in range(1000)]


def test_a_long_tag_below_the_limit_is_read():
    rows = xlsx_rows(rows_of(EXAMPLE), []).replace("<row ", f'<row note="{"x" * 900_000}" ')
    assert [r["puzzle"] for r in records("check", input=xlsx_of_parts([rows]))] == [EXAMPLE]


def test_a_workbook_counts_against_max_file_size_as_unpacked():
    data = xlsx({"a": [row for _ in range(200) for row in placed(EXAMPLE, 1, 0)]})
    assert len(data) < 50_000 and "max_file_size" in records("check", "--max-file-size", "50K", input=data, status=2)[-1]["message"]


def stated_as_huge(part):
    """Only the zip's list says so, which spares the test from packing that much."""
    data = bytearray(xlsx_of_parts([""]))
    entry = data.rindex(b"PK\1\2", 0, data.rindex(part))
    data[entry + 24:entry + 28] = (300 << 20 if b"DATA" in part else 100 << 20).to_bytes(4, "little")
    return bytes(data)


ONE_CELL = '<table:table-cell table:number-columns-repeated="16000"><text:p>1</text:p></table:table-cell>'
REFUSED = {
    "a long string, repeated": (lambda: xlsx_of_parts(["<row>" + '<c t="s"><v>0</v></c>' * 16_000 + "</row>"], f"<si><t>{'x' * 1_000_000}</t></si>"), "1 MiB"),
    "a long string in each row": (lambda: xlsx_of_parts(['<row><c t="s"><v>0</v></c></row>' * 300], f"<si><t>{'ab' * 500_000}</t></si>"), "64 MiB"),
    "a long cell": (lambda: xlsx_of_parts([f"<row><c><v>{'x' * 3_000_000}</v></c></row>"]), "1 MiB"),
    "a long tag": (lambda: xlsx_of_parts([f'<row note="{"x" * 5_000_000}"/>']), "1 MiB"),
    "empty strings": (lambda: xlsx_of_parts([""], "<si/>" * 4_200_000), "4 million strings"),
    "large strings": (lambda: stated_as_huge(b"book/words.xml"), "96 MiB"),
    "a large sheet": (lambda: stated_as_huge(b"DATA/0.xml"), "256 MiB"),
    "repeated cells": (lambda: ods_of_xml(f'<table:table><table:table-row table:number-rows-repeated="1000000">{ONE_CELL}</table:table-row></table:table>'),
                       "64 MiB"),
    "many sheets": (lambda: xlsx_of_parts([""] * 1001), "1,000 sheets"),
    "many sheets in ods": (lambda: ods_of_xml("<table:table/>" * 1001), "1,000 sheets"),
    "rows out of order": (lambda: xlsx_of_parts(['<row r="2"><c><v>x1</v></c></row><row r="1"><c><v>x1</v></c></row>']), "out of place"),
    "entities": (lambda: zipped(xlsx_parts([""]) | {"DATA/0.xml": '<!DOCTYPE a [<!ENTITY b "1">]><a/>'}), "entities"),
    "depth": (lambda: xlsx_of_parts(["<a>" * 99]), "64 deep"),
    "a missing part": (lambda: zipped({name: data for name, data in xlsx_parts([""]).items() if "DATA" not in name}), "cannot be read"),
    "a wrong checksum": (lambda: zipped(xlsx_parts(["<row><c><v>x1</v></c></row>"]), zipfile.ZIP_STORED).replace(b"x1<", b"x2<"), "CRC"),
    "a cut file": (lambda: xlsx({"a": rows_of(EXAMPLE)})[:-30], "office file that is damaged"),
    "a letter": (lambda: zipped(xlsx_parts([""]) | {"book/list.xml": "<document><body/></document>"}), "no xlsx or ods"),
    "xlsb": (lambda: zipped(xlsx_parts([""]) | {"book/list.xml": b"\x83\1\0\x80"}), "no xlsx or ods"),
    "a letter in odt": (lambda: zipped({"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": "<a/>"}), "no xlsx or ods"),
}


@pytest.mark.parametrize("make, said", REFUSED.values(), ids=REFUSED)
def test_a_workbook_that_is_damaged_or_past_a_limit_is_refused_in_little_memory(make, said):
    cap = None if SANITIZED else lambda: resource.setrlimit(resource.RLIMIT_DATA, (128 << 20, 128 << 20))
    [got] = records("check", "--threads", 2, input=make(), status=2, preexec_fn=cap)
    assert said in got["message"]


def readings(data, status=0):
    return [(r["id"], r["puzzle"], r["status"]) for r in records("check", input=data, status=status)]


@in_each_format
@pytest.mark.parametrize("row, read", [
    (["a", EXAMPLE, SOLUTION], [("a", EXAMPLE, "correct")]),
    (["7", SOLUTION, EXAMPLE], [("7", EXAMPLE, "correct")]),
    (["a", EXAMPLE, SOLUTION, "3", "1"], [("a", EXAMPLE, "correct")]),
    ([EXAMPLE, EXAMPLE], [(None, EXAMPLE, "valid")] * 2),
    (["12..34.2.14.4.21"], [(None, "12..34.2.14.4.21", "valid")]),
    ([str([[int(value) for value in row] for row in rows_of(EXAMPLE, "0")])], [(None, EXAMPLE, "valid")]),
], ids=["an id and an answer", "the answer first", "numbers too", "two puzzles", "4x4", "a list"])
def test_rows_without_a_header_are_read_as_lines_are(book, row, read):
    assert readings(book({"a": [row, row]})) == read * 2


@in_each_format
@pytest.mark.parametrize("scrap", ["missing", EXAMPLE[:12], "7"])
def test_a_scrap_does_not_vanish_from_a_list(book, scrap):
    got = records("check", input=book({"a": [[EXAMPLE], [EXAMPLE], [scrap], [EXAMPLE], [], ["A note"]]}), status=2)
    assert [r["puzzle"] for r in got] == [EXAMPLE, EXAMPLE, None, EXAMPLE] and "a!A3" in got[2]["message"]


@in_each_format
def test_a_rounded_puzzle_does_not_vanish_from_a_list(book):
    got = records("check", input=book({"a": [[EXAMPLE], ["5.3e+80"], [EXAMPLE]]}), status=2)
    assert [r["puzzle"] for r in got] == [EXAMPLE, None, EXAMPLE] and "a!A2" in got[1]["message"]


@in_each_format
def test_a_bad_first_row_is_not_taken_for_the_header(book):
    got = readings(book({"a": [["Tag", "Aufgabe"], ["Mo", "fehlt"], ["Di", EXAMPLE]]}), status=2)
    assert [puzzle for _, puzzle, _ in got] == [None, EXAMPLE]


@in_each_format
def test_a_second_header_is_passed_over_if_it_is_the_same_and_else_ends_the_table(book):
    table = [["id", "puzzle", "answer"], ["a", EXAMPLE, SOLUTION], []]
    got = records("check", input=book({"a": table * 2 + [["id", "answer", "puzzle"], ["b", SOLUTION, EXAMPLE]]}), status=2)
    assert [r["status"] for r in got] == ["correct", "correct", "error"] and "a second header" in got[2]["message"]


@in_each_format
def test_a_grid_above_a_table_is_read_too(book):
    got = readings(book({"a": rows_of(EXAMPLE) + [[], ["id", "puzzle"], ["b", SOLUTION]]}))
    assert [puzzle for _, puzzle, _ in got] == [EXAMPLE, SOLUTION]


@in_each_format
def test_a_grids_last_row_is_no_header_over_a_note(book):
    assert readings(book({"a": rows_of(EXAMPLE) + [[], ["Use 123456789 in every row and box"]]})) == [(None, EXAMPLE, "valid")]

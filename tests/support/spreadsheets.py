"""Sheets, as lists of rows of strings, and the files that hold them."""
import io
import itertools
import math
import zipfile
from xml.sax.saxutils import escape

from product import SYMBOLS

MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
WORKBOOK = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet.main+xml"


def zipped(members, method=zipfile.ZIP_DEFLATED):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", method) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return out.getvalue()


def rows_of(puzzle, blank=""):
    size = math.isqrt(len(puzzle))
    return [[blank if c == "." else str(SYMBOLS.index(c) + 1) for c in puzzle[i:i + size]] for i in range(0, size * size, size)]


def placed(puzzle, top, left, bottom=0, right=0, blank=""):
    rows = [[""] * left + row + [""] * right for row in rows_of(puzzle, blank)]
    return [[""] * len(rows[0]) for _ in range(top)] + rows + [[""] * len(rows[0]) for _ in range(bottom)]


def address(row, column):
    """Both count from 0."""
    return (chr(64 + column // 26) if column >= 26 else "") + chr(65 + column % 26) + str(row + 1)


def exported(sheet, delimiter=","):
    return "".join(delimiter.join(row) + "\n" for row in sheet)


def links(*pairs):
    each = "".join(f'<Relationship Id="r{n}" Type="{OFFICE}/{kind}" Target="{to}"/>' for n, (kind, to) in enumerate(pairs))
    return f"<Relationships>{each}</Relationships>"


def xlsx_parts(sheets, strings="", names=None, after_list="", kind=WORKBOOK):
    """Each sheet is the XML of its rows. Nothing is where Excel puts it, nor in that order."""
    names = names or [f'name="Sheet{n + 1}"' for n in range(len(sheets))]
    listed = "".join(f'<sheet {name} sheetId="9" r:id="r{n}"/>' for n, name in enumerate(names))
    parts = {f"DATA/{n}.xml": f'<worksheet xmlns="{MAIN}"><sheetData>{rows}</sheetData></worksheet>' for n, rows in reversed(list(enumerate(sheets)))}
    return parts | {
        "book/words.xml": f"<sst>{strings}</sst>",
        "book/list.xml": f'<workbook xmlns:r="{OFFICE}"><sheets>{listed}</sheets>{after_list}</workbook>',
        "book/_rels/list.xml.rels": links(*(("worksheet", f"../data/{n}.XML") for n in range(len(sheets))), ("sharedStrings", "/book/words.xml")),
        "_rels/.rels": links(("officeDocument", "book/list.xml")),
        "[content_types].xml": f'<Types><Override PartName="/Book/list.xml" ContentType="{kind}"/><Default Extension="xml" ContentType="text/xml"/></Types>'}


def xlsx_of_parts(*arguments, **options):
    return zipped(xlsx_parts(*arguments, **options))


def xlsx_rows(sheet, strings):
    """As Excel writes them: only cells that hold something. A value that starts with < or a space is the cell's own XML."""
    def cell(row, column, value):
        if value[0] in "< ":
            return f'<c r="{address(row, column)}"{">" * (value[0] == "<")}{value}</c>'
        if value.isdigit() and len(value) < 9:
            return f'<c r="{address(row, column)}"><v>{value}</v></c>'
        strings.append(f"<si><r><t>{escape(value[:2])}</t></r><r><t>{escape(value[2:])}</t></r><rPh><t>x</t></rPh></si>")
        return f'<c r="{address(row, column)}" t="s"><v>{len(strings) - 1}</v></c>'
    return "".join(f'<row r="{r + 1}">' + "".join(cell(r, c, value) for c, value in enumerate(row) if value) + "</row>"
                   for r, row in enumerate(sheet) if any(row))


def xlsx(sheets, hidden=(), **options):
    strings = []
    rows = [xlsx_rows(sheet, strings) for sheet in sheets.values()]
    return xlsx_of_parts(rows, "".join(strings), [f'name="{name}"' + ' state="veryHidden"' * (name in hidden) for name in sheets], **options)


def ods_of_xml(tables, styles=""):
    return zipped({"mimetype": "application/vnd.oasis.opendocument.spreadsheet", "content.xml": (
        f"<office:document-content><office:automatic-styles>{styles}</office:automatic-styles>"
        f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body></office:document-content>")})


def ods(sheets, hidden=()):
    """As LibreOffice writes it: equal neighbours once, out to the sheet's end. A value that starts with < or a space is the cell's own XML."""
    def cell(value, count):
        start = f'<table:table-cell table:number-columns-repeated="{count}"'
        if value[:1] in ("<", " "):
            return f'{start}{">" * (value[0] == "<")}{value}</table:table-cell>'
        if value.isdigit() and len(value) < 9:
            return f'{start} office:value-type="float" office:value="{value}"><text:p>{value},00</text:p></table:table-cell>'
        comment = "<office:annotation><text:p>9</text:p></office:annotation>"
        return f"{start}>{comment}<text:p>{escape(value)}</text:p></table:table-cell>" if value else start + "/>"

    def row(values, count):
        cells = "".join(cell(value, len(list(run))) for value, run in itertools.groupby(values))
        return f'<table:table-row table:number-rows-repeated="{count}">{cells}{cell("", 16000)}</table:table-row>'

    def table(name, sheet):
        rows = "".join(row(values, len(list(run))) for values, run in itertools.groupby(sheet)) + row([], 1000000)
        return f'<table:table table:name="{name}" table:style-name="ta{int(name in hidden)}">{rows}</table:table>'
    styles = "".join(f'<style:style style:name="ta{n}"><style:table-properties table:display="{shown}"/></style:style>'
                     for n, shown in enumerate(["true", "false"]))
    return ods_of_xml("".join(itertools.starmap(table, sheets.items())), styles)


SAVED = {"csv": exported, "xlsx": lambda sheet: xlsx({"Monday": sheet}), "ods": lambda sheet: ods({"Monday": sheet})}

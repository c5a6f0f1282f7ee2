"""Archives and encodings."""
import bz2
import gzip
import io
import lzma
import tarfile
import zipfile

import pytest
from product import EXAMPLE, GRID, records, run
from spreadsheets import ods, placed, xlsx, xlsx_of_parts, zipped


def tarred_members(members):
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w:gz") as archive:
        for name, data in members.items():
            member, data = tarfile.TarInfo(name), data.encode() if isinstance(data, str) else data
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return out.getvalue()


PACKERS = {"xz": lzma.compress, "bzip2": bz2.compress, "zip": lambda data: zipped({"a.txt": data}), "tar.gz": lambda data: tarred_members({"a.txt": data})}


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


def test_members_named_like_office_parts_make_no_workbook():
    names = ["[Content_Types].xml", "mimetype", "content.xml", "xl/workbook.xml", "word/document.xml"]
    got = records("check", input=zipped(dict.fromkeys(names, EXAMPLE)))
    assert [(r["part"], r["puzzle"]) for r in got] == [(name, EXAMPLE) for name in names]


@pytest.mark.parametrize("pack", [zipped, tarred_members], ids=["zip", "tar.gz"])
def test_an_archive_of_workbooks_is_read_and_a_bad_one_spoils_no_other(pack, tmp_path):
    book = xlsx({"Monday": placed(EXAMPLE, 1, 1)})
    (tmp_path / "a").write_bytes(pack({
        "a/one.xlsx": book, "cut.xlsx": book[:-99], "bad.xlsx": xlsx_of_parts(["<row><c><v>1</c></row>"]),
        "two.ods": ods({"Tuesday": placed(EXAMPLE, 0, 2)}), "z.txt": EXAMPLE}))
    for words, options in ((tmp_path / "a",), {}), ((), {"input": (tmp_path / "a").read_bytes()}):
        got = records("check", *words, status=2, **options)
        assert [(r["part"], r["puzzle"]) for r in got] == [
            ("a/one.xlsx: Monday!B2", EXAMPLE), ("cut.xlsx", None), ("bad.xlsx: Sheet1", None), ("two.ods: Tuesday!C1", EXAMPLE), ("z.txt", EXAMPLE)]


@pytest.mark.parametrize("pack", [gzip.compress, lzma.compress], ids=["gzip", "xz"])
def test_a_packed_workbook_is_read(pack):
    assert [r["puzzle"] for r in records("check", input=pack(xlsx({"a": placed(EXAMPLE, 0, 0)})))] == [EXAMPLE]


def test_a_zip_too_large_to_hold_is_streamed():
    data = zipped({"a.txt": EXAMPLE, ".padding": bytes(51 << 20), "b.txt": EXAMPLE}, zipfile.ZIP_STORED)
    assert [r["part"] for r in records("check", input=data)] == ["a.txt", "b.txt"]


@pytest.mark.parametrize("data, said", [
    ('<!DOCTYPE a [<!ENTITY b "1">]><a/>', "entities"), ("<sudoku>" + "<a>" * 99, "64 deep"), ("[/*\n" * 300000, "1 MiB"),
], ids=["entity", "depth", "open comments"])
def test_what_would_swell_or_crawl_is_one_error(data, said):
    got = records("check", input=data, status=2)
    assert said in got[0]["message"] and len(got) <= 2


@pytest.mark.parametrize("rows_before", [0, 3000])
@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
def test_western_ids_need_no_setting(encoding, rows_before):
    ids = ["plain"] * rows_before + ["Müller", "España", "Crème", "€1", "“1", "Š", "Ž", "é"]
    got = records("check", input=("id,puzzle\n" + "".join(f"{name},{EXAMPLE}\n" for name in ids)).encode(encoding))
    assert [r["id"] for r in got] == ids


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
@pytest.mark.parametrize("name", ["é", "…", "€1", "Š", "Straße"])
def test_one_letter_names_the_encoding(encoding, name):
    for text in f"id,puzzle\n{name},{EXAMPLE}\n", f"puzzle,id\n{EXAMPLE},{name}":
        assert [r["id"] for r in records("check", input=text.encode(encoding))] == [name]


def test_ids_that_differ_only_in_stray_bytes_stay_apart():
    data = f"id,puzzle\nZoë,{EXAMPLE}\n".encode() + f"Müller,{EXAMPLE}\nMöller,{EXAMPLE}\n".encode("cp1252")
    assert [r["id"] for r in records("check", input=data)] == ["Zoë", "M\ufffdFCller", "M\ufffdF6ller"]


def test_blanks_of_windows_1252_are_read():
    assert [r["puzzle"] for r in records("check", input=GRID.replace("0", "–").encode("cp1252"))] == [EXAMPLE]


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

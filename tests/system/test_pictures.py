"""Reading photographs, screenshots and PDF files. All but three of the pictures are drawn here."""
import io
import random
import struct
import subprocess
import tarfile
import zipfile
import zlib
from pathlib import Path

import numpy as np
import pytest
from drawings import THEMES, Drawing, encoded, page_of, photograph
from PIL import Image, ImageDraw, ImageFilter, ImageOps
from product import CLASHING, EXAMPLE, HAS_847, ROOT, SOLUTION, UNSOLVABLE, disguise, records, records_of_any_verdict, run

FONTS = ["DejaVuSans.ttf", "DejaVuSerif-Bold.ttf", "NimbusRoman-Regular.otf", "NimbusMonoPS-Regular.otf"]
JIGSAW = "AAABBBCCCAAABBBCCCAADBBBCCFADDEEECFFDDDEEEFFFDDGEEEFFIDGGHHHFIIGGGHHHIIIGGGHHHIII"


def generated(count, size=9):
    return run("generate", "--seed", 1, "--count", count, "--size", size, "--format", "line").stdout.split()


def read(data, *words):
    return records_of_any_verdict("solve", *words, input=data if isinstance(data, bytes) else encoded(data))


def puzzles_in(data):
    return [record.get("puzzle") or record["message"] for record in read(data)]


def refusal_of(data):
    [record] = read(data)
    assert record["status"] == "error"
    return record["message"]


@pytest.fixture(scope="module")
def plain():
    return Drawing(EXAMPLE).finish()


@pytest.mark.parametrize("size", [9, 6, 4])
@pytest.mark.parametrize("theme, font, cell", zip(THEMES, FONTS, [28, 44, 60, 80]))
def test_a_screenshot_with_highlights_and_pencil_marks(size, theme, font, cell):
    [puzzle] = generated(1, size)
    cross = [(x, y) for x in range(size) for y in range(size) if x == 1 or y == 2]
    assert puzzles_in(Drawing(puzzle, theme, font, cell).shade(cross).pencil_marks(random.Random(cell)).finish()) == [puzzle]


@pytest.mark.parametrize("seed", range(8))
def test_a_photograph_lying_any_way_up_with_a_false_rotation_tag(seed):
    puzzle = disguise(random.Random(seed), EXAMPLE)
    photo = photograph(Drawing(puzzle, ["print", "red"][seed % 2], FONTS[seed // 2]).finish(), seed)
    tags = Image.Exif()
    tags[0x112] = 6
    assert puzzles_in(encoded(photo.rotate(50 * seed, Image.Resampling.BICUBIC, expand=True), "JPEG", exif=tags)) == [puzzle]


def test_a_shaken_photograph():
    photo = np.asarray(photograph(Drawing(EXAMPLE, font="NimbusSans-Regular.otf").finish(height=0.55), 1), np.float32)
    shaken = np.mean([np.roll(photo, step, 1) for step in range(5)], 0)
    assert puzzles_in(Image.fromarray(shaken.astype(np.uint8))) == [EXAMPLE]


@pytest.mark.parametrize("slope", [0.3, -1.2])
def test_the_sharp_edge_of_a_shadow(plain, slope):
    photo = np.asarray(photograph(plain, 4).convert("L"))
    y, x = np.indices(photo.shape)
    light = 0.75 + 0.25 * np.tanh((y - 240 - slope * (x - 320)) / 4)
    assert puzzles_in(Image.fromarray((photo * light).astype(np.uint8))) == [EXAMPLE]


def test_a_clash_under_the_edge_of_a_shadow_is_not_beyond_doubt():
    photo = photograph(Drawing(CLASHING).finish(), 4).convert("L")
    assert read(photo)[0]["status"] == "invalid"
    y, x = np.indices(photo.size[::-1])
    light = 0.75 + 0.25 * np.tanh((y - 240 - 0.3 * (x - 320)) / 4)
    assert "doubtful: r" in refusal_of(Image.fromarray((np.asarray(photo) * light).astype(np.uint8)))


def test_a_fold_along_a_row_is_no_drawn_line():
    drawing = Drawing(EXAMPLE)
    drawing.line([(-0.8, 6.5), (9.8, 6.5)], "#bbb", 0.05)
    assert puzzles_in(photograph(drawing.finish(), 2)) == [EXAMPLE]


@pytest.mark.parametrize("kind, mode", [("JPEG", "CMYK"), ("PNG", "P"), ("PNG", "1"), ("WEBP", "RGB"), ("BMP", "RGB"), ("GIF", "P"),
                                        ("TIFF", "RGB"), ("TIFF", "CMYK"), ("TIFF", "P"), ("TIFF", "1"),
                                        ("PPM", "RGB"), ("PPM", "L"), ("PPM", "1"), ("PDF", "L")])
def test_every_format(kind, mode):
    assert puzzles_in(encoded(Drawing(EXAMPLE, cell=90).finish().convert(mode, dither=Image.Dither.NONE), kind)) == [EXAMPLE]


@pytest.mark.parametrize("orientation", range(1, 9))
def test_the_orientation_tag_of_a_tiff_is_not_trusted(plain, orientation):
    assert puzzles_in(encoded(plain, "TIFF", tiffinfo={0x112: orientation})) == [EXAMPLE]


def test_a_tiled_bigtiff():
    """Pillow writes neither. Each tag has one value, of the type LONG."""
    side, tags_end = 512, 16 + 8 + 9 * 20 + 8
    tags = {256: side, 257: side, 258: 8, 259: 1, 262: 1, 322: side, 323: side, 324: tags_end, 325: side * side}
    head = b"II" + struct.pack("<HHHQQ", 43, 8, 0, 16, len(tags)) + b"".join(struct.pack("<HHQQ", tag, 4, 1, value) for tag, value in tags.items())
    assert puzzles_in(head + bytes(8) + Drawing(EXAMPLE).finish().convert("L").resize((side, side)).tobytes()) == [EXAMPLE]


@pytest.mark.parametrize("start", [b"\r\n", b"\xef\xbb\xbf"])
def test_a_pdf_as_a_careless_web_server_sends_it(plain, start):
    assert puzzles_in(start + encoded(plain, "PDF")) == [EXAMPLE]


def on_transparent_ground(picture, mode, ink):
    inked = Image.new(mode, picture.size, ink)
    inked.putalpha(ImageOps.invert(picture.convert("L")))
    return inked


@pytest.mark.parametrize("name", ["example.heic", "example-transparent.heic"])
def test_heic(name):
    """These are `plain` and its black ink alone, from `heif-enc -q 30`. They are stored, since the encoder is a plugin that may be absent."""
    assert puzzles_in((ROOT / "tests/support" / name).read_bytes()) == [EXAMPLE]


def test_a_pdf_whose_font_is_not_embedded():
    assert puzzles_in((ROOT / "tests/support/system-font.pdf").read_bytes()) == [EXAMPLE]


@pytest.mark.parametrize("kind", ["PNG", "TIFF"])
def test_sixteen_bits(plain, kind):
    assert puzzles_in(encoded(Image.fromarray(np.asarray(plain.convert("L"), np.uint16) * 257), kind)) == [EXAMPLE]


@pytest.mark.parametrize("kind", ["PNG", "TIFF"])
@pytest.mark.parametrize("mode", ["RGBA", "LA"])
@pytest.mark.parametrize("ink", ["black", "white"])
def test_ink_on_a_transparent_ground(plain, ink, mode, kind):
    assert puzzles_in(encoded(on_transparent_ground(plain, mode, ink), kind)) == [EXAMPLE]


def test_pale_coloured_digits_among_black_ones():
    drawing = Drawing(EXAMPLE)
    for cell in (cell for cell, value in enumerate(EXAMPLE) if value == "5"):
        drawing.text((cell % 9 + 0.5, cell // 9 + 0.5), "5", "#ffd800", 0.66)
    drawing.puzzle = EXAMPLE.replace("5", ".")
    assert puzzles_in(drawing.finish()) == [EXAMPLE]


@pytest.mark.parametrize("theme, radius, style", [("print", 0.42, {"fill": "#bbb"}), ("dark", 0.42, {"fill": "#555"}),
                                                  ("print", 0.37, {"outline": "#777", "width": 4})])
def test_a_disc_or_a_ring_about_each_clue_is_neither_a_cage_nor_a_sign(theme, radius, style):
    drawing = Drawing(EXAMPLE, theme)
    for y, x in (divmod(cell, 9) for cell, value in enumerate(EXAMPLE) if value != "."):
        drawing.pen.ellipse((*drawing.at((x + 0.5 - radius, y + 0.5 - radius)), *drawing.at((x + 0.5 + radius, y + 0.5 + radius))), **style)
    assert puzzles_in(drawing.finish(height=0.55)) == [EXAMPLE]


@pytest.mark.parametrize("anchor, across, down", [("rd", 0.93, 0.97), ("rm", 0.93, 0.5), ("ld", 0.08, 0.97)])
def test_digits_at_the_side_of_their_cells_as_in_a_spreadsheet(anchor, across, down):
    drawing = Drawing("." * 81, font="NimbusSans-Regular.otf")
    for cell, value in enumerate(EXAMPLE):
        drawing.text((cell % 9 + across, cell // 9 + down), value.strip("."), "black", 0.48, anchor)
    assert puzzles_in(drawing.finish()) == [EXAMPLE]


def test_grids_come_in_reading_order_with_their_pages():
    puzzles = generated(5)
    grids = [Drawing(puzzle).finish() for puzzle in puzzles]
    got = read(encoded(page_of(grids[:4], 2).rotate(180), "TIFF", save_all=True, append_images=[Image.new("RGB", (99, 99)), grids[4]]))
    assert [(record["puzzle"], record["part"]) for record in got] == list(zip(puzzles, ["page 1"] * 4 + ["page 3"]))


@pytest.mark.parametrize("size", [9, 6, 4])
def test_our_own_books_read_back_with_their_answers(size):
    puzzles = generated(5, size)
    run("generate", "--seed", 1, "--count", 5, "--size", size, "-o", "a.pdf")
    solutions = [record["solution"] for record in records("solve", input="\n".join(puzzles))]
    assert puzzles_in(Path("a.pdf").read_bytes()) == puzzles + solutions


@pytest.mark.parametrize("rule", ["diagonal", "windoku", "killer", "jigsaw", "disjoint", "anti-knight", "anti-king"])
def test_the_puzzles_in_our_own_books_of_variants_are_refused(rule):
    run("generate", "--seed", 1, "--rules", rule, "--answers", "none", "-o", "a.pdf")
    assert "not read from a picture" in refusal_of(Path("a.pdf").read_bytes())


def test_tall_boxes_are_read_from_the_heavy_lines():
    [puzzle] = run("generate", "--seed", 1, "--box", "3x2", "--format", "line").stdout.split()[:1]
    drawing = Drawing(puzzle)
    drawing.box = 3, 2
    assert read(drawing.finish())[0]["solution"] == records("solve", "--box", "3x2", input=puzzle)[0]["solution"]


def test_pictures_in_archives(plain):
    members = {"a/1.png": encoded(plain), "cut.png": encoded(plain)[:600], "b.txt": EXAMPLE.encode(), "c.pdf": encoded(plain, "PDF")}
    with zipfile.ZipFile("a.zip", "w") as packed, tarfile.open("a.tgz", "w:gz") as tar:
        for name, data in members.items():
            packed.writestr(name, data)
            member = tarfile.TarInfo(name)
            member.size = len(data)
            tar.addfile(member, io.BytesIO(data))
    for name in "a.zip", "a.tgz":
        got = [(record["status"], record["part"]) for record in records("solve", name, status=2)]
        assert got == [("unique", "a/1.png"), ("error", "cut.png"), ("unique", "b.txt"), ("unique", "c.pdf: page 1")]


@pytest.mark.parametrize("task", ["solve", "count", "check", "rate", "hint", "candidates", "canon", "dedupe", "shuffle", "minimize"])
def test_every_task_does_to_a_picture_what_it_does_to_text(plain, task):
    def results(data):
        return [{**record, "line": 0, "seconds": 0} for record in records(task, *["--seed", 1] * (task in ("shuffle", "minimize")), input=data)]
    assert results(encoded(plain)) == results(EXAMPLE)


@pytest.mark.parametrize("form", ["grid", "line"])
def test_a_text_result_shows_what_was_read(plain, form):
    assert f"# Read as {EXAMPLE}\n" in run("solve", "--format", form, input=encoded(plain)).stdout


@pytest.mark.parametrize("puzzle, status", [(CLASHING, "invalid"), (UNSOLVABLE, "unsolvable"), (HAS_847, "multiple"), (SOLUTION, "unique")])
def test_a_crisp_misprint_is_not_mended(puzzle, status):
    [record] = read(Drawing(puzzle).finish())
    assert (record["puzzle"], record["status"]) == (puzzle, status)


def test_a_blot_is_named_and_never_guessed():
    drawing = Drawing(EXAMPLE)
    drawing.pen.ellipse((*drawing.at((1.25, 0.22)), *drawing.at((1.75, 0.78))), "black")
    message = refusal_of(drawing.finish())
    assert "doubtful: r1c2;" in message and message.endswith("read as 5?" + EXAMPLE[2:])


@pytest.mark.parametrize("radius", [3, 4, 5, 6, 8])
def test_a_blurred_grid_is_read_rightly_or_refused(plain, radius):
    [record] = read(photograph(plain, radius).filter(ImageFilter.GaussianBlur(radius)))
    assert record["status"] == "error" or record["puzzle"] == EXAMPLE


@pytest.mark.parametrize("spread", [14, 40])
def test_a_digit_that_glare_wipes_out_is_no_blank(plain, spread):
    """The puzzle is unique without r5c4, so only the picture can tell."""
    assert records("solve", input=EXAMPLE[:39] + "." + EXAMPLE[40:])[0]["status"] == "unique"
    paper = 0.7 * np.asarray(plain.convert("L")) + np.random.default_rng(1).normal(0, 3, plain.size)
    y, x = np.indices(paper.shape)
    glare = (2 * np.exp(-((x - 4.3 * 44) ** 2 + (y - 5.3 * 44) ** 2) / (2 * spread ** 2))).clip(0, 1)
    assert "r5c4" in refusal_of(Image.fromarray((paper + (255 - paper) * glare).clip(0, 255).astype(np.uint8)))


def test_a_digit_under_a_menu_is_no_blank(plain):
    """The puzzle is unique without r5c4, as above."""
    covered = plain.copy()
    covered.paste("#f4f4f4", [round(44 * (place + 0.8)) for place in (2.6, 3.7, 4.3, 5.3)])
    assert "r5c4" in refusal_of(covered)


def test_a_digit_under_a_thumb_is_no_blank(plain):
    held = plain.copy()
    ImageDraw.Draw(held).rounded_rectangle([44 * (place + 0.8) for place in (7.6, 3.9, 11, 5.1)], 24, "#d8a080")
    assert "r5c9" in refusal_of(photograph(held, 1))


def test_a_mirrored_picture_is_refused(plain):
    assert "unclear" in refusal_of(ImageOps.mirror(plain))


def with_line(places, width):
    drawing = Drawing(EXAMPLE)
    drawing.line(places, "#999", width)
    return drawing.finish()


def with_straight_thermometer():
    drawing = Drawing(EXAMPLE).discs([(1, 3)])
    drawing.line([(1.5, 3.5), (3.5, 3.5)], drawing.theme.shade, 0.25)
    return drawing.finish()


def with_handwriting(count):
    rng, drawing = random.Random(count), Drawing(EXAMPLE)
    return drawing.handwriting(rng, {(x, y): SOLUTION[9 * y + x] for x, y in rng.sample(drawing.blanks(), count)}).finish()


@pytest.mark.parametrize("seen", [lambda page: page, lambda page: photograph(page, 3, (900, 700))], ids=["drawn", "photographed"])
@pytest.mark.parametrize("draw, cause", [
    (lambda: Drawing(EXAMPLE).cages().finish(), "cages"),
    (lambda: Drawing(EXAMPLE).finish(JIGSAW), "irregular regions"),
    (lambda: with_line([(1.5, 3.5), (3.5, 3.5), (3.5, 2.5), (5.5, 2.5)], 0.25), "lines"),
    (with_straight_thermometer, "lines"),
    (lambda: with_line([(0, 0), (9, 9)], 0.03), "lines"),
    (lambda: Drawing(EXAMPLE).shade([(x, y) for x in range(9) for y in range(9) if x % 4 and y % 4]).finish(), "windows"),
    (lambda: with_handwriting(1), "handwriting"),
    (lambda: with_handwriting(30), "handwriting"),
], ids=["killer", "jigsaw", "thermometer", "straight thermometer", "diagonal", "windoku", "begun by hand", "filled by hand"])
def test_another_puzzle_than_its_printed_digits_is_refused_though_they_are_unique(draw, cause, seen):
    message = refusal_of(seen(draw()))
    assert cause in message and "read as " in message


@pytest.mark.parametrize("mark", [Drawing.discs, Drawing.shade])
def test_odd_and_even_cells_are_not_called_multiple(mark):
    assert "may be rules" in refusal_of(mark(Drawing(HAS_847), [(2, 1), (4, 4), (6, 3), (1, 7)]).finish())


def with_numbers_outside(puzzle, places):
    drawing = Drawing(puzzle, margin=1.4)
    for number, place in enumerate(places, 1):
        drawing.text(place, str(number), "black", 0.45)
    return drawing.finish()


def test_a_puzzle_with_clues_outside_is_not_called_multiple():
    sandwiches = [place for line in (0.5, 2.5, 3.5, 5.5, 6.5, 8.5) for place in ((line, -0.5), (-0.5, line))]
    assert "may be rules" in refusal_of(with_numbers_outside(HAS_847, sandwiches))
    assert puzzles_in(with_numbers_outside(EXAMPLE, sandwiches)) == [EXAMPLE]


def test_a_pad_of_numbers_is_no_row_of_clues():
    assert puzzles_in(with_numbers_outside(HAS_847, [(9.5, 0.5), *((x + 0.5, 9.5) for x in range(8))])) == [HAS_847]


def test_a_small_puzzle_beside_a_large_one_gets_its_error_and_a_small_answer_does_not():
    large = Drawing(EXAMPLE, cell=64).finish()
    killer = Drawing(EXAMPLE, cell=30).cages().finish()
    smeared = Drawing(SOLUTION.replace("5", "#"), cell=30).finish()
    first, second = puzzles_in(page_of([large, killer], 2))
    assert first == EXAMPLE and "cages" in second
    assert puzzles_in(page_of([large, smeared], 2)) == [EXAMPLE]


def test_a_crossword_is_passed_over_and_a_sudoku_under_a_black_patch_is_not(plain):
    crossword = Drawing("." * 81)
    for x, y in crossword.blanks():
        if x % 2 and y % 2:
            crossword.pen.rectangle((*crossword.at((x, y)), *crossword.at((x + 1, y + 1))), "black")
        elif x * y == 0 and (x + y) % 2 == 0:
            crossword.text((x + 0.2, y + 0.2), str(1 + x // 2 + y), "black", 0.28)
    assert puzzles_in(page_of([plain, crossword.finish(heavy=0.02)], 2)) == [EXAMPLE]
    for puzzle in EXAMPLE, generated(1, 4)[0]:
        patched = Drawing(puzzle).finish()
        patched.paste("black", [round(44 * (place + 0.8)) for place in (1, 1, 3, 3)])
        assert [record["status"] for record in read(page_of([plain, patched], 2))] == ["unique", "error"]


def test_a_page_whose_only_grid_is_cut_off_is_not_passed_over(plain):
    cut = plain.crop((0, 0, plain.width, plain.height * 3 // 4))
    first, second = puzzles_in(encoded(plain, "TIFF", save_all=True, append_images=[cut]))
    assert first == EXAMPLE and "cut off" in second


def test_what_has_no_whole_grid_is_refused(plain):
    assert "no Sudoku grid" in refusal_of(Image.new("RGB", (300, 200), "white"))
    assert "no Sudoku grid" in refusal_of(Image.new("RGB", (1, 1)))
    assert refusal_of(plain.crop((0, 0, plain.width, plain.height * 3 // 4)))
    large = read(Drawing(generated(1, 16)[0]).finish())
    assert "larger than 9x9" in large[0]["message"] and all(record["status"] == "error" for record in large)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "BMP", "GIF", "PPM", "TIFF", "PDF"])
def test_a_file_that_is_cut_short(plain, kind):
    data = encoded(plain, kind)
    for length in 16, len(data) // 2:
        assert "damaged" in refusal_of(data[:length])


@pytest.mark.parametrize("compression", ["raw", "tiff_lzw"])
def test_a_tiff_that_lacks_its_last_page(plain, compression):
    data = encoded(plain, "TIFF", save_all=True, append_images=[plain, plain], compression=compression)
    first, second, third = read(data[:len(data) * 5 // 6])
    assert first["puzzle"] == second["puzzle"] == EXAMPLE and third["part"] == "page 3" and "damaged" in third["message"]


def test_a_damaged_page_of_a_pdf_is_not_taken_for_an_empty_one(plain):
    data = encoded(plain, "PDF", save_all=True, append_images=[plain])
    scan = data.index(b"\xff\xd8\xff")
    first, second = puzzles_in(data[:scan] + bytes(3000) + data[scan + 3000:])
    assert "damaged" in first and second == EXAMPLE


def test_an_encrypted_pdf(plain):
    plain.save("a.pdf")
    subprocess.run(["qpdf", "--encrypt", "user", "owner", "256", "--", "a.pdf", "locked.pdf"], check=True)
    assert "encrypted" in refusal_of(Path("locked.pdf").read_bytes())


def test_the_limits_are_named():
    dot = Image.new("L", (1, 1))
    header = b"IHDR" + struct.pack(">IIBBBBB", 20000, 20000, 8, 0, 0, 0, 0)
    png = encoded(dot)
    assert "limit is 200 megapixels" in refusal_of(png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:])
    assert "limit is 1000 pages" in refusal_of(encoded(dot, "PDF", save_all=True, append_images=[dot] * 1000))


def test_the_daemon_answers_in_kind(spool, plain):
    spool.drop("a.jpg", encoded(photograph(plain, 1), "JPEG"))
    spool.drop("b.pdf", encoded(plain, "PDF"))
    spool.drop("c.png", encoded(Drawing(EXAMPLE).cages().finish()))
    spool.once()
    assert (spool.files("done"), spool.files("failed")) == (["a.jpg", "b.pdf"], ["c.png"])
    assert puzzles_in((spool.outbox / "a.jpg.output.png").read_bytes()) == [SOLUTION]
    words = subprocess.run(["pdftotext", spool.outbox / "b.pdf.output.pdf", "-"], capture_output=True, text=True).stdout
    assert "unique" in words and " s" in words
    assert "cages" in spool.result("c.png.output.txt")

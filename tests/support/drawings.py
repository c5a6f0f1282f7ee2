"""Pictures of grids for the tests and the benchmark to read: as a screen shows them, and as a camera sees them."""
import io
import math
import random
from dataclasses import dataclass
from typing import Any

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

FINE = 3  # Everything is drawn this many times too large and then shrunk, which smooths its edges.
Point = tuple[float, float]


@dataclass(frozen=True)
class Theme:
    paper: str
    ink: str
    thin: str
    heavy: str
    shade: str
    pencil: str


THEMES = {
    "print": Theme("white", "black", "#444", "black", "#ddd", "#777"),
    "pale": Theme("white", "#344861", "#bec6d4", "#344861", "#e2ebf3", "#6e7c8c"),
    "dark": Theme("#1e1e24", "#e6e6e6", "#44444e", "#aaaab4", "#2c3450", "#8c8c96"),
    "red": Theme("#fffbe8", "#d02030", "#b0a070", "#604010", "#f0dfae", "#907850"),
}

# The strokes of a pen, in tenths of a digit's height.
STROKES = {"1": "13 40 49", "2": "12 30 51 53 19 69", "3": "11 40 52 34 66 48 18", "4": "30 06 66 53 49", "5": "60 20 14 44 66 48 08",
           "6": "50 23 17 39 57 45 16", "7": "01 60 29", "8": "51 30 12 57 39 17 51", "9": "52 30 12 24 52 57 29"}


class Drawing:
    """One grid. Places are (column, row), in cells from its top left corner."""

    def __init__(self, puzzle: str, theme: str = "print", font: str = "DejaVuSans.ttf", cell: int = 44, margin: float = 0.8) -> None:
        self.puzzle, self.size, self.theme, self.font = puzzle, math.isqrt(len(puzzle)), THEMES[theme], font
        self.cell, self.margin = cell * FINE, margin
        self.box = {4: (2, 2), 6: (2, 3), 9: (3, 3), 16: (4, 4)}[self.size]
        self.canvas = Image.new("RGB", (round((self.size + 2 * margin) * self.cell),) * 2, self.theme.paper)
        self.pen = ImageDraw.Draw(self.canvas)

    def at(self, place: Point) -> Point:
        return (place[0] + self.margin) * self.cell, (place[1] + self.margin) * self.cell

    def line(self, places: list[Point], colour: str, width: float) -> None:
        self.pen.line([self.at(place) for place in places], colour, max(round(width * self.cell), FINE), "curve")

    def text(self, place: Point, words: str, colour: str, height: float, anchor: str = "mm") -> None:
        self.pen.text(self.at(place), words, colour, ImageFont.truetype(self.font, round(height * self.cell)), anchor)

    def blanks(self) -> list[tuple[int, int]]:
        return [(cell % self.size, cell // self.size) for cell, value in enumerate(self.puzzle) if value == "."]

    def shade(self, cells: list[tuple[int, int]]) -> "Drawing":
        for x, y in cells:
            self.pen.rectangle((*self.at((x, y)), *self.at((x + 1, y + 1))), self.theme.shade)
        return self

    def discs(self, cells: list[tuple[int, int]]) -> "Drawing":
        for x, y in cells:
            self.pen.ellipse((*self.at((x + 0.13, y + 0.13)), *self.at((x + 0.87, y + 0.87))), self.theme.shade)
        return self

    def pencil_marks(self, rng: random.Random) -> "Drawing":
        for x, y in self.blanks():
            for mark in rng.sample(range(self.size), rng.randrange(5)):
                self.text((x + 0.22 + 0.28 * (mark % 3), y + 0.22 + 0.28 * (mark // 3)), str(mark + 1), self.theme.pencil, 0.24)
        return self

    def handwriting(self, rng: random.Random, digits: dict[tuple[int, int], str]) -> "Drawing":
        for (x, y), digit in digits.items():
            tall, slant, left, top = rng.uniform(0.05, 0.075), rng.uniform(0, 0.3), x + rng.uniform(0.3, 0.4), y + rng.uniform(0.15, 0.25)
            knots = [(int(a) + rng.gauss(0, 0.4), int(b) + rng.gauss(0, 0.4)) for a, b in STROKES[digit].split()]
            self.line([(left + tall * (a - slant * b), top + tall * b) for a, b in knots], "#203080", 0.04)
        return self

    def cages(self) -> "Drawing":
        """Dominoes in every row, and a last column of single cells."""
        for y in range(self.size):
            for x in range(0, self.size, 2):
                left, top, right, bottom = x + 0.1, y + 0.1, min(x + 2, self.size) - 0.1, y + 0.9
                corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
                for start, end in zip(corners, corners[1:] + corners[:1]):
                    dashes = np.linspace(start, end, 2 * round(6 * math.dist(start, end)))
                    for a, b in zip(dashes[::2], dashes[1::2]):
                        self.line([(a[0], a[1]), (b[0], b[1])], self.theme.ink, 0.02)
                self.text((x + 0.27, y + 0.22), str(5 + (x + y) % 11), self.theme.ink, 0.2)
        return self

    def finish(self, regions: str = "", heavy: float = 0.06, height: float = 0.66) -> Image.Image:
        """Rules the lines and prints the digits. `regions` has a letter for each cell, in place of the boxes."""
        size = self.size
        owners: list[Any] = list(regions) or [(cell // size // self.box[0], cell % size // self.box[1]) for cell in range(size * size)]
        for i in range(size):
            self.line([(i, 0), (i, size)], self.theme.thin, 0.02)
            self.line([(0, i), (size, i)], self.theme.thin, 0.02)
        self.line([(0, 0), (size, 0), (size, size), (0, size), (0, 0), (size, 0)], self.theme.heavy, heavy)
        for cell, value in enumerate(self.puzzle):
            y, x = divmod(cell, size)
            if x and owners[cell] != owners[cell - 1]:
                self.line([(x, y), (x, y + 1)], self.theme.heavy, heavy)
            if y and owners[cell] != owners[cell - size]:
                self.line([(x, y), (x + 1, y)], self.theme.heavy, heavy)
            if value != ".":
                self.text((x + 0.5, y + 0.5), value, self.theme.ink, height)
        return self.canvas.reduce(FINE)


def page_of(grids: list[Image.Image], columns: int) -> Image.Image:
    side = max(grid.width for grid in grids)
    page = Image.new("RGB", (side * columns, side * math.ceil(len(grids) / columns)), "white")
    for i, grid in enumerate(grids):
        page.paste(grid, (i % columns * side, i // columns * side))
    return page


def photograph(page: Image.Image, seed: int, size: tuple[int, int] = (640, 480)) -> Image.Image:
    """The page lies tilted on a table, in uneven light, a little out of focus."""
    rng = np.random.default_rng(seed)
    width, height = size
    corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
    seen = (corners * 0.43 + rng.uniform(-0.05, 0.05, (4, 2))) * min(size) + (width / 2, height / 2)
    drawn = (corners + 1) / 2 * page.size
    equations = [row for (x, y), (u, v) in zip(seen, drawn) for row in ([x, y, 1, 0, 0, 0, -u * x, -u * y], [0, 0, 0, x, y, 1, -v * x, -v * y])]
    perspective = np.linalg.solve(equations, drawn.ravel()).tolist()
    tilted = page.transform(size, Image.Transform.PERSPECTIVE, perspective, Image.Resampling.BILINEAR, fillcolor="#604830")
    light = Image.fromarray(rng.uniform(0.5, 0.9, (3, 4)).astype(np.float32)).resize(size, Image.Resampling.BICUBIC)
    blurred = np.asarray(tilted.filter(ImageFilter.GaussianBlur(min(size) / 500)), np.float32)
    pixels = blurred * np.asarray(light)[..., None] + 3 * rng.standard_normal((height, width, 1), np.float32)
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))


def encoded(picture: Image.Image, kind: str = "PNG", **options: Any) -> bytes:
    buffer = io.BytesIO()
    picture.save(buffer, kind, **options)
    return buffer.getvalue()

"""Draws what the network learns from: characters of Debian's fonts, spoiled as a camera would spoil them."""
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont

Floats = NDArray[np.float32]

# As in judge/marks.h: a glyph is a square of SIDE pixels, in whose middle the mark stands TALL pixels high.
SIDE, TALL = 24, 18
NO_DIGIT = 0

FONTS = Path("/usr/share/fonts")
PRINT = """
    DejaVuSans DejaVuSans-Bold DejaVuSansMono DejaVuSansMono-Bold DejaVuSerif DejaVuSerif-Bold DejaVuSans-ExtraLight
    LiberationSans-Regular LiberationSans-Bold LiberationSans-Italic LiberationSerif-Regular LiberationSerif-Bold LiberationMono-Regular
    LiberationMono-Bold FreeMono FreeMonoBold FreeSans FreeSansBold FreeSerif FreeSerifBold FreeSerifItalic
    NimbusSans-Regular NimbusSans-Bold NimbusSansNarrow-Regular NimbusSansNarrow-Bold C059-Roman C059-Bold P052-Roman P052-Bold
    URWBookman-Light URWBookman-Demi URWGothic-Book URWGothic-Demi OpenSans-Light OpenSans-Regular OpenSans-Semibold OpenSans-Bold
    OpenSans-ExtraBold OpenSans-CondBold Roboto-Light Roboto-Regular Roboto-Medium Roboto-Black RobotoCondensed-Regular
    Lato-Light Lato-Regular Lato-Bold Lato-Black Carlito-Regular Carlito-Bold Caladea-Regular Caladea-Bold Inter-Light Inter-Regular
    Inter-SemiBold Inter-Black Cantarell-Regular Cantarell-Bold LeagueSpartan-Regular LeagueSpartan-Bold LinBiolinum_R LinLibertine_R
    CharisSIL-Regular Quicksand-Medium Quicksand-Bold Oxygen-Sans Oxygen-Sans-Bold PTS55F PTS75F PTF55F PTM55F
    Andika-Regular Andika-Bold Cabin-Regular Cabin-Bold Dosis-Medium Dosis-Bold YanoneKaffeesatz-Regular YanoneKaffeesatz-Bold Comfortaa-Bold
    Jura-SemiBold ComicNeue-Bold
""".split()
HANDWRITING = """
    Breip dkg dkgBd dkgIt femkeklaver Humor-Sans Kristi Rufscript010 Delphine SteveHand BecauseWeBuild-Regular BecauseWeConnect-Regular
    BecauseWeCreate-Regular BecauseWeLearn-Regular BecauseWeMentor-Regular BecauseWeOrganize-Regular
""".split()
# Letters that pass for digits, such as B, S and l, are left out.
OTHER_SIGNS = [*"0ACDEFHKMNOPRUVWXYacdehkmnpuvwxy#%+=?@<>*■●○□▲", *"10 11 12 13 14 15 16 17 21 23 45 68 79".split()]

CANVAS, EM = 64, 44


def draw(font: ImageFont.FreeTypeFont, text: str) -> Image.Image:
    canvas = Image.new("L", (CANVAS, CANVAS))
    ImageDraw.Draw(canvas).text((CANVAS / 2, CANVAS / 2), text, fill=255, font=font, anchor="mm")
    return canvas


def load(names: list[str]) -> list[dict[str, Image.Image]]:
    paths = {path.stem: path for path in sorted(FONTS.rglob("*.[ot]tf"))}
    fonts = [ImageFont.truetype(str(paths[name]), EM) for name in names]
    return [{text: draw(font, text) for text in [*"123456789", *OTHER_SIGNS]} for font in fonts]


@dataclass
class Sample:
    glyph: Floats
    digit: int
    by_hand: bool


class Sampler:
    def __init__(self, random: np.random.Generator) -> None:
        self.random = random
        self.printed, self.written = load(PRINT), load(HANDWRITING)

    def pick(self, count: int) -> int:
        return int(self.random.integers(count))

    def lean(self, mark: Image.Image, amount: float) -> Image.Image:
        """Stretches, shears and turns it about its middle."""
        a, b, c, d = np.array([1, 0, 0, 1]) + self.random.normal(0, amount, 4) * [2, 1, 0.7, 0.5]
        half = CANVAS / 2
        return mark.transform(mark.size, Image.Transform.AFFINE, (a, b, half * (1 - a - b), c, d, half * (1 - c - d)), Image.Resampling.BILINEAR)

    def wobble(self, mark: Image.Image) -> Image.Image:
        """Bends its strokes, as no two that are written by hand are alike."""
        tiles = 4
        step = CANVAS // tiles
        knots = np.mgrid[:tiles + 1, :tiles + 1].transpose(1, 2, 0) * step + self.random.normal(0, 2.2, (tiles + 1, tiles + 1, 2))
        mesh = [((x * step, y * step, (x + 1) * step, (y + 1) * step), (*knots[x, y], *knots[x, y + 1], *knots[x + 1, y + 1], *knots[x + 1, y]))
                for x in range(tiles) for y in range(tiles)]
        return mark.transform(mark.size, Image.Transform.MESH, mesh, Image.Resampling.BILINEAR)

    def crease(self, mark: Image.Image) -> Image.Image:
        line = Image.new("L", mark.size)
        middle, half = self.random.normal(CANVAS / 2, 7, 2), self.random.normal(0, 20, 2)
        ImageDraw.Draw(line).line((*(middle - half), *(middle + half)), int(self.random.uniform(40, 130)), 2)
        return ImageChops.lighter(mark, line)

    def photograph(self, mark: Image.Image) -> Floats:
        """Ink spreads or thins, the lens blurs, the hand shakes, and the sensor has few pixels and some noise."""
        uniform = self.random.uniform
        if uniform() < 0.3:
            spread = np.asarray(mark.filter(ImageFilter.GaussianBlur(1)), np.float32)
            mark = Image.fromarray(np.clip((spread / spread.max() - uniform(0.1, 0.5)) * 800, 0, 255).astype(np.uint8))
        if uniform() < 0.06:
            mark = self.crease(mark)
        spoilt = uniform() ** 1.3
        side = int(uniform(18, 40) if uniform() < 0.3 else uniform(40, CANVAS))
        ink = np.asarray(mark.filter(ImageFilter.GaussianBlur(3.4 * spoilt)).resize((side, side), Image.Resampling.BOX), np.float32)
        if uniform() < 0.3:
            shake = self.random.normal(0, side / 20, 2)
            ink = np.sum([np.roll(ink, np.rint(shake * moment).astype(int), (0, 1)) for moment in (-0.5, -0.25, 0, 0.25, 0.5)], 0)
        ink = (ink / ink.max()) ** uniform(0.7, 1.4)
        grain = Image.fromarray(self.random.standard_normal((side // 2, side // 2), np.float32)).resize((side, side), Image.Resampling.BILINEAR)
        noisy: Floats = ink + np.asarray(grain) * uniform(0, 0.02 + 0.09 * spoilt)
        return noisy

    def frame(self, ink: Floats) -> Floats:
        """Scales and centres it by the box about its stronger half, as judge/marks.c does, but less exactly."""
        peak = ink.max() * self.random.uniform(0.85, 1)
        strong = ink > peak * self.random.uniform(0.35, 0.55)
        rows, columns = np.flatnonzero(strong.any(1)), np.flatnonzero(strong.any(0))
        tall = max(rows[-1] + 1 - rows[0], (columns[-1] + 1 - columns[0]) * TALL / SIDE)
        half = tall * SIDE / TALL / 2 * self.random.normal(1, 0.04)
        x, y = np.array([columns[0] + columns[-1] + 1, rows[0] + rows[-1] + 1]) / 2 + self.random.normal(0, 0.03 * tall, 2)
        box = (x - half, y - half, x + half, y + half)
        glyph = Image.fromarray(ink / peak).transform((SIDE, SIDE), Image.Transform.EXTENT, box, Image.Resampling.BILINEAR)
        return np.clip(np.asarray(glyph, np.float32), 0, 1)

    def pencil_marks(self, font: dict[str, Image.Image]) -> Image.Image:
        canvas = Image.new("L", (CANVAS, CANVAS))
        for place in {1 + self.pick(2), 6 + self.pick(2), *self.random.integers(9, size=self.pick(8)).tolist()}:
            small = font[str(place + 1)].resize((24, 24), Image.Resampling.BOX)
            canvas.paste(255, (5 + place % 3 * 15, 5 + place // 3 * 15), small)
        return canvas

    def no_digit(self, font: dict[str, Image.Image]) -> Image.Image:
        """What a cell may hold instead. Digits on their heads are among it, so that the right way up scores best."""
        kind = self.random.uniform()
        if kind < 0.35:
            return font["23457"[self.pick(5)]].transpose(Image.Transpose.ROTATE_180)
        if kind < 0.5:
            return font[str(1 + self.pick(9))].rotate(90 + 180 * self.pick(2))
        if kind < 0.62:
            return font["234679"[self.pick(6)]].transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        return self.pencil_marks(font) if kind < 0.72 else font[OTHER_SIGNS[self.pick(len(OTHER_SIGNS))]]

    def sample(self) -> Sample:
        kind, digit, font = self.random.uniform(), 1 + self.pick(9), self.printed[self.pick(len(self.printed))]
        by_hand = kind < 0.16
        if by_hand:
            mark = self.written[self.pick(len(self.written))][str(digit)]
            mark = self.lean(self.wobble(mark) if kind < 0.08 else mark, 0.08)
        elif kind < 0.4:
            mark, digit = self.lean(self.no_digit(font), 0.05), NO_DIGIT
        else:
            mark = self.lean(font[str(digit)], 0.05)
        # Not every font has every sign.
        return Sample(self.frame(self.photograph(mark)), digit, by_hand) if mark.getbbox() else self.sample()

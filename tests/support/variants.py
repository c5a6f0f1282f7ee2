"""Variant puzzles in the forms that people have, made from a solved grid."""
import json

from product import SOLUTION

BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
DIGITS = [int(c) for c in SOLUTION]


def fpuzzles(size=4, givens="", **keys):
    cells = [{"value": int(c, 17), "given": True} if c != "." else {} for c in givens.ljust(size * size, ".")]
    return json.dumps({"size": size, "grid": [cells[row * size:(row + 1) * size] for row in range(size)], **keys}, ensure_ascii=False)


def pack(text):
    """lz-string's Base64 form."""
    raw = text.encode("utf-16-le")
    entries, unsent, bits = {}, set(), []

    def put(number, width):
        bits.extend(number >> k & 1 for k in range(width))

    def send(word, known):
        put(0 if word in unsent and word[0] < 256 else 1 if word in unsent else entries[word], known.bit_length())
        if word in unsent:
            put(word[0], 8 if word[0] < 256 else 16)
        added = 1 + (word in unsent)
        unsent.discard(word)
        return known + added

    word, known = (), 2
    for unit in memoryview(raw).cast("H"):
        if (unit,) not in entries:
            entries[unit,] = len(entries) + 3
            unsent.add((unit,))
        if word + (unit,) in entries:
            word += (unit,)
            continue
        known = send(word, known)
        entries[word + (unit,)] = len(entries) + 3
        word = (unit,)
    put(2, send(word, known).bit_length())
    bits += [0] * (-len(bits) % 6)
    return "".join(BASE64[int("".join(map(str, bits[k:k + 6])), 2)] for k in range(0, len(bits), 6))


def cages():
    """Dominoes along each row, and the last column alone."""
    return [[9 * row + k for k in range(column, min(column + 2, 9))] for row in range(9) for column in range(0, 9, 2)]


def long_killer():
    return "3x3::k:" + "".join(f"{256 * sum(DIGITS[c] for c in cage) + n}:" * len(cage) for n, cage in enumerate(cages()))


def short_killer():
    return "".join("0123456789ABCDEFGH"[sum(DIGITS[c] for c in cage)] + "<" * (len(cage) - 1) for cage in cages())


def regions():
    """The boxes, with two cells that hold one digit traded."""
    labels = ["abcdefghi"[cell // 27 * 3 + cell % 9 // 3] for cell in range(81)]
    other = SOLUTION.index(SOLUTION[2], 9)
    labels[2], labels[other] = labels[other], labels[2]
    return "".join(labels)


def marks(puzzle):
    return "".join("".join(d if c in (".", d) else "." for d in "123456789") for c in puzzle)

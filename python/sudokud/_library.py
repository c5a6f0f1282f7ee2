"""The structs and functions of sudokud.h."""
import ctypes
from ctypes import POINTER, c_char_p, c_double, c_int, c_int32, c_size_t, c_uint32, c_uint64, c_void_p
from enum import IntEnum
from pathlib import Path

UNLIMITED = 2**64 - 1


class Type(IntEnum):
    GRIDS, BYTES, COUNTS, REALS, TEXTS, STRINGS = range(6)


class Options(ctypes.Structure):
    _fields_ = [("size", c_size_t), ("max_solutions", c_uint64), ("timeout_ms", c_uint64), ("box_rows", c_uint32), ("box_columns", c_uint32),
                ("cancel", POINTER(c_int)), ("rules", c_char_p), ("method", c_char_p), ("symmetry", c_char_p), ("seed", POINTER(c_uint64)),
                ("max_rating", c_double), ("copies", c_uint32), ("all", c_uint32)]


class Grids(ctypes.Structure):
    _fields_ = [("count", c_size_t), ("cells", c_void_p), ("cell_bytes", c_uint32), ("strings", POINTER(c_char_p))]


class Input(ctypes.Structure):
    _fields_ = [("size", c_size_t), ("side", c_uint32), ("puzzles", Grids), ("answers", Grids), ("against", Grids)]


class Column(ctypes.Structure):
    _fields_ = [("field", c_char_p), ("type", c_int32), ("values", c_void_p)]


class Output(ctypes.Structure):
    _fields_ = [("size", c_size_t), ("columns", POINTER(Column)), ("column_count", c_size_t), ("failure", ctypes.c_char * 256)]


class Request(ctypes.Structure):
    _fields_ = [("size", c_size_t), ("count", c_size_t), ("side", c_uint32), ("levels", c_uint32), ("fewest_clues", c_uint32),
                ("most_clues", c_uint32), ("least_rating", c_double), ("most_rating", c_double), ("technique", c_char_p)]


lib = ctypes.CDLL(str(Path(__file__).with_name("libsudokud.so.1")), use_errno=True)
lib.sudokud_create.restype = c_void_p
lib.sudokud_destroy.argtypes = [c_void_p]
lib.sudokud_rows_each.argtypes = [c_char_p, POINTER(Options)]
lib.sudokud_rows_each.restype = c_uint32
lib.sudokud_run.argtypes = [c_void_p, c_char_p, POINTER(Input), POINTER(Options), POINTER(Output)]
lib.sudokud_generate.argtypes = [c_void_p, POINTER(Request), POINTER(Options), POINTER(Output)]
lib.sudokud_free_texts.argtypes = [c_void_p, c_size_t]
lib.sudokud_status_name.restype = lib.sudokud_version.restype = c_char_p

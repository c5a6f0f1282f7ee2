"""libsudokud from Python: python3 solve.py PUZZLE..."""
import ctypes
import os
import sys


class Result(ctypes.Structure):
    _fields_ = [("status", ctypes.c_int32), ("complete", ctypes.c_int32),
                ("solutions", ctypes.c_uint64), ("guesses", ctypes.c_uint64), ("seconds", ctypes.c_double),
                ("solution", ctypes.c_char * 632), ("message", ctypes.c_char * 128)]


lib = ctypes.CDLL("libsudokud.so.1", use_errno=True)
lib.sudokud_create.restype = ctypes.c_void_p
lib.sudokud_destroy.argtypes = [ctypes.c_void_p]
lib.sudokud_solve.argtypes = [ctypes.c_void_p, ctypes.POINTER(ctypes.c_char_p), ctypes.c_size_t,
                              ctypes.c_void_p, ctypes.POINTER(Result), ctypes.c_size_t]
lib.sudokud_status_name.restype = ctypes.c_char_p


def solve(puzzles: list[str]) -> list[Result]:
    solver = lib.sudokud_create(0)
    if not solver:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    texts = (ctypes.c_char_p * len(puzzles))(*(puzzle.encode() for puzzle in puzzles))
    results = (Result * len(puzzles))()
    error = lib.sudokud_solve(solver, texts, len(puzzles), None, results, ctypes.sizeof(Result))
    lib.sudokud_destroy(solver)
    if error:
        raise OSError(error, os.strerror(error))
    return list(results)


if __name__ == "__main__":
    for result in solve(sys.argv[1:]):
        print(lib.sudokud_status_name(result.status).decode(), (result.solution or result.message).decode())

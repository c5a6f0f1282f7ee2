/* For the constant tables with which kernels shuffle a puzzle's cells into triads, and back. */
#pragma once

/* f(n, k), f(n + 1, k), and so on. */
#define FOUR(f, n, k) f(n, k), f((n) + 1, k), f((n) + 2, k), f((n) + 3, k)
#define SIXTEEN(f, n, k) \
    FOUR(f, n, k), FOUR(f, (n) + 4, k), FOUR(f, (n) + 8, k), FOUR(f, (n) + 12, k)

/* Triad t's k-th cell. */
#define CELL_OF(t, k) \
    ((t) / 18 * 27 + (t) / 6 % 3 * 3 + ((t) % 6 < 3 ? (t) % 3 * 9 + (k) : (t) % 3 + 9 * (k)))
/* The triad k lines further on in the same box. */
#define NEXT_TO(t, k) ((t) / 3 * 3 + ((t) + (k)) % 3)
/* Cell c's row triad if k is 0, and its column triad if k is 1. */
#define TRIAD_OF(c, k) ((c) / 27 * 18 + (c) % 9 / 3 * 6 + ((k) ? 3 + (c) % 3 : (c) / 9 % 3))

/* By a clue's value: its bit in a node's `low`, and a top bit if it is 9. */
#define LOW_BITS 0, 1, 2, 4, 8, 16, 32, 64, -128, 0, 0, 0, 0, 0, 0, 0
#define NINE_BIT 0, 0, 0, 0, 0, 0, 0, 0, 0, -128, 0, 0, 0, 0, 0, 0

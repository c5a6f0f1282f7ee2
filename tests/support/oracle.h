/* A plain solver and checker that share no code with the product, and puzzles to try them on. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { ORACLE_CELLS = 625 };

struct oracle_grid {
    int box_rows, box_columns;
    uint8_t cells[ORACLE_CELLS + 16];
};

int oracle_size(const struct oracle_grid *puzzle);
bool oracle_clashes(const struct oracle_grid *puzzle);
uint64_t oracle_count(const struct oracle_grid *puzzle, uint64_t limit);
/* True if `solution` is full, keeps the clues and breaks no rule. */
bool oracle_accepts(const struct oracle_grid *puzzle, const uint8_t *solution);

unsigned oracle_random(uint64_t *seed, unsigned bound);
/* Blanks so many cells of a full grid, at random; one puzzle in four also gets a wrong clue. */
struct oracle_grid oracle_puzzle(uint64_t *seed, int box_rows, int box_columns, int blanks);
/* From 81 characters. */
struct oracle_grid oracle_parse(const char *text);
/* The same puzzle with its bands, stacks, lines and values shuffled. */
struct oracle_grid oracle_disguise(uint64_t *seed, const struct oracle_grid *puzzle);

/* The types of setting that are particular to Sudoku. */
#pragma once

#include "config/setting.h"

extern const struct setting_type type_kernel;    /* a pointer to one, or NULL for "auto" */
extern const struct setting_type type_rules;     /* added_rules */
extern const struct setting_type type_box;       /* a struct shape, which is all zero for "auto" */
extern const struct setting_type type_page_size; /* a struct extent */
extern const struct setting_type type_per_page;  /* an unsigned, which is 0 for "auto" */
extern const struct setting_type type_rating;    /* a uint8_t of tenths, which is 0 for "none" */

struct seed {
    uint64_t value;
    bool drawn; /* for the word "random", when the settings were read */
};

extern const struct setting_type type_seed;

extern const struct setting_type type_name;     /* a char array; "" for the word in `unlimited` */
extern const struct setting_type type_encoding; /* the same, if iconv knows it */

/* A book's sections, by the kinds and levels of its puzzles. The puzzles keep their order. */
#pragma once

#include "grid/records.h"

struct section_name {
    unsigned kind;    /* the index of the first record that is of its kind */
    enum level level; /* LEVEL_ANY if the heading names none */
    bool names_kind;
};

/* Gives each record its section. False if memory has run out. */
bool choose_sections(const struct records *records, struct section_name *names);
/* "Easy", "Killer: hard", "Diagonal, anti-knight" or "Puzzles". */
void write_section_name(const struct records *records, struct section_name name, struct text *out);

static inline bool is_same_section(struct section_name a, struct section_name b)
{
    return a.kind == b.kind && a.level == b.level;
}

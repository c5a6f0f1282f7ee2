/* Decides what each line is, and hands it to the stage that reads that kind. */
#pragma once

#include "read/array.h"

/* Lines that are no part of any puzzle: titles if they are few, and one error if not. */
struct prose {
    uint64_t first_line, last_line;
    uint64_t odd_lines; /* those that are not even headings */
};

struct parser {
    struct block block;
    struct array array;
    struct prose prose;
    struct table table;
    struct text header; /* the table's, or a line that may yet prove to be one */
    bool in_table, in_xml, in_xml_comment, after_blank_line, after_puzzle_line;
    /* If the last line held a packed 9x9 puzzle: where it started, and its blank. Else 0. */
    size_t packed_offset;
    char packed_blank;
};

void parser_init(struct parser *parser, struct shape box);
void parser_free(struct parser *parser);

/* Takes a line, which it may overwrite. Returns false if it is the table's to take instead. */
bool parser_take_line(struct parser *parser, char *text, size_t length, uint64_t line,
                      struct records *out);
/* Takes what it can of a line whose end is not in sight; returns how much. */
size_t parser_take_piece(struct parser *parser, struct span piece, uint64_t line,
                         struct records *out);
/* Finishes whatever is open, as at the end of the file. */
void parser_flush(struct parser *parser, struct records *out);

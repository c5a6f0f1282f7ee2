/*
 * The forms of variant and pencil-mark puzzles, which docs/variants.md describes. Each is_...()
 * tells its form, even if damaged, from all else. Each read_...() sets the record's puzzle, in
 * memory from `records`, or rejects the record.
 */
#pragma once

#include "grid/records.h"
#include "read/tree/tree.h"

typedef bool form_test(struct span text);
typedef void form_reader(struct span text, struct record *record, struct records *records);

form_test is_pencil_marks, is_jigsaw_line, is_long_killer, is_short_killer, is_solo_id;
form_reader read_pencil_marks, read_jigsaw_line, read_long_killer, read_short_killer, read_solo_id;

form_test is_fpuzzles_json, is_fpuzzles_link;
form_reader read_fpuzzles_json, read_fpuzzles_link;
void read_fpuzzles_object(const struct tree_node *top, struct record *record,
                          struct records *records);

/* Links that hold a picture or a program, or only a name on some server. These always reject. */
form_test is_opaque_link;
form_reader read_opaque_link;

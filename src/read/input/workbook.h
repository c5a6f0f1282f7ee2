/*
 * The sheets of an xlsx or ods file, each as the CSV that a spreadsheet would export. They are held
 * in memory, since xlsx keeps its strings in a part of their own, which may come last.
 */
#pragma once

#include "base/text.h"
#include "read/input/stream.h"

struct workbook;

/* True for a name that only a member of an office file has. */
bool is_office_part(const char *name);

/* NULL, with the fault set, if it cannot. */
struct workbook *workbook_create(struct fault *fault);
/* Takes any member of the file, and passes over those that hold no cells. */
void workbook_add_part(struct workbook *book, const char *name, struct byte_stream *part);
/* The next sheet, or NULL. Sets `number` to its place, from 1. */
struct byte_stream *workbook_next_sheet(struct workbook *book, unsigned *number);
void workbook_destroy(struct workbook *book);

/* The fields of CSV and its relatives, as RFC 4180 quotes them. */
#pragma once

#include "base/span.h"

/* As span_cut(), but a field in quotes may hold the delimiter. It keeps its quotes, and loses the
 * spaces about it. */
struct span csv_cut(struct span *rest, char delimiter);
/* Takes off the quotes, in place. */
struct span csv_unquote(struct span field);

enum csv_quotes { CSV_QUOTES_CLOSED, CSV_QUOTES_OPEN, CSV_QUOTES_BROKEN };

/* Finds where the row that starts the text ends, or else how far it has looked. */
enum csv_quotes csv_measure_row(struct span text, char delimiter, const char **row_end);

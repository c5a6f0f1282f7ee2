/* Telling a sheet that was saved as CSV from other text with commas. */
#pragma once

#include "read/syntax/syntax.h"

enum verdict looks_like_sheet(const struct head *head);
/* True for a row such as "5,3,,,7,,,,". */
bool is_row_of_grid(struct span line);
/* 0 if the line is no row. */
char delimiter_of_row(struct span line);
/* A comment, though it may have delimiters enough for a row. */
bool is_remark(struct span line);

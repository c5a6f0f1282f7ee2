/* The helper's side of read/picture/finding.h. */
#pragma once

#include "base/macros.h"
#include "read/picture/limits.h"

struct finding;

void report(const struct finding *finding);
void report_error(uint32_t page, const char *format, ...) PRINTF_LIKE(2, 3);
_Noreturn void report_end(void);
/* Reports an error of the whole file, and ends the program. */
_Noreturn void give_up(const char *format, ...) PRINTF_LIKE(1, 2);

/* Gives up for lack of memory if the pointer is NULL, and else returns it. */
void *must_have(void *pointer) __attribute__((returns_nonnull));
/* Zeros, to be freed with free(). */
void *allocate(size_t count, size_t size) __attribute__((returns_nonnull));

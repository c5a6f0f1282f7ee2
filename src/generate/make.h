/* From a draft's number to a puzzle. The outcome depends on nothing but it and the request. */
#pragma once

#include "generate/request.h"
#include "grid/records.h"

/* Drafts that are all aimed at one level. */
struct attempt {
    const struct request *request;
    const struct kernel *kernel;
    enum level level;
    uint64_t first_number;
    size_t count;
    struct draft *drafts; /* afterwards, `count` of them; those that could not be drawn are gone */
};

/* How many drafts are best made at once. */
size_t drafts_at_once(const struct request *request, enum level level);

/* Draws and thins them, in the list's memory. Both set its `failed` if that runs out. */
void make_drafts(struct attempt *attempt, struct records *records, struct turn *turn);
/* Finishes the draft, and adds it, solved, if it is what was asked for; rated too, if levels are
 * mixed. */
bool add_if_wanted(const struct attempt *attempt, struct draft *draft, struct records *records,
                   struct turn *turn);

/*
 * A SAT solver that learns a clause from each conflict, after Marques-Silva and Sakallah's GRASP
 * and Eén and Sörensson's MiniSat. It is made for exact covers: a few thousand variables, nearly
 * all false, and nearly all through a clause of two literals.
 */
#pragma once

#include "solve/search.h"

/* 2v says that variable v is true, and 2v + 1 that it is false. */
typedef uint16_t literal;
enum { MAX_VARIABLES = UINT16_MAX / 2 };

static inline literal literal_of(unsigned variable)
{
    return (literal)(2 * variable);
}

static inline literal negated(literal known)
{
    return known ^ 1;
}

enum sat_answer { SAT_SOLVED, SAT_UNSOLVABLE, SAT_STOPPED, SAT_NO_MEMORY };

/* NULL if memory has run out. If it does so later, sat_solve() says so. */
struct sat *sat_create(unsigned variables);
void sat_destroy(struct sat *sat);

/* Comes before solving. The literals are of two variables or more. */
void sat_add_exactly_one(struct sat *sat, const literal *literals, unsigned count);
/* Guesses begin by making it true. */
void sat_prefer(struct sat *sat, literal likely);

/* Finds a solution that no earlier call has. It polls the search, and adds to its guesses. After
 * SAT_UNSOLVABLE or SAT_NO_MEMORY it must not be called again. */
enum sat_answer sat_solve(struct sat *sat, struct search *search);
/* In the solution that has just been found. */
bool sat_is_true(const struct sat *sat, literal asked);

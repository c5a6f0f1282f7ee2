#include "solve/variant/relations.h"

#include <stdlib.h>

bool differ_by(int a, int b, int difference)
{
    return abs(a - b) == difference;
}

bool differ_at_least_by(int a, int b, int difference)
{
    return abs(a - b) >= difference;
}

bool rise_at_least_by(int a, int b, int rise)
{
    return b - a >= rise;
}

bool in_ratio(int a, int b, int ratio)
{
    return a == b * ratio || b == a * ratio;
}

bool in_no_ratio_of(int a, int b, int ratios)
{
    return MAX(a, b) % MIN(a, b) || !((unsigned)ratios & 1U << MAX(a, b) / MIN(a, b));
}

bool add_to_no_multiple(int a, int b, int five)
{
    return a + b != five && a + b != 2 * five;
}

/* The parameter is 32 times the first cell's pointer to the second, plus the pointer back. */
bool point_together(int a, int b, int both)
{
    return (a == both / 32) == (b == both % 32);
}

static int third_of(int value, int size)
{
    const int outer = (size + 1) / 3;
    return value <= outer ? 0 : value <= size - outer ? 1 : 2;
}

bool in_other_thirds(int a, int b, int size)
{
    return third_of(a, size) != third_of(b, size);
}

bool in_one_third(int a, int b, int size)
{
    return third_of(a, size) == third_of(b, size);
}

bool incongruent(int a, int b, int modulus)
{
    return a % modulus != b % modulus;
}

bool congruent(int a, int b, int modulus)
{
    return a % modulus == b % modulus;
}

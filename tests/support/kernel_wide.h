#pragma once

#include "solve/lanes/lanes.h"

/* Slow, but it runs the AVX-512 kernel's logic on any processor. */
extern const struct kernel kernel_wide;

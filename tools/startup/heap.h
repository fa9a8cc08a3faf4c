// Sets malloc up for a short life, in which first touching a page costs more than working on it. All of this
// is a hint: where a step fails, the program is slower and no different.
#pragma once

#include <stddef.h>

// Call it before anything is allocated.
void heap_prepare(void);
// Moves on to huge pages, if a file of this size is likely to repay them.
void heap_expect_file(size_t size);

#include "tools/startup/heap.h"

#include <malloc.h>
#include <stdatomic.h>
#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    HUGE_PAGE = 2 << 20,   // costs as much to touch as about 30 small ones,
    FILE_WORTH_ONE = 1536, // which is what a PNG of this size comes to
    SMALL_PART = 16 << 10, // lasts until the first file is read
    HUGE_PART = 32 << 20,
};

static char *_Atomic huge_part; // until it has been asked for

void heap_prepare(void) {
    // The heap will start just below a huge page, and hold the large blocks too.
    uintptr_t gap = -((uintptr_t)sbrk(0) + SMALL_PART) % HUGE_PAGE;
    char *start = sbrk((intptr_t)gap);
    if ((intptr_t)start == -1)
        return;
    huge_part = start + gap + SMALL_PART;
    mallopt(M_MMAP_THRESHOLD, HUGE_PART);
    mallopt(M_TRIM_THRESHOLD, 2 * HUGE_PART);
    mallopt(M_TOP_PAD, SMALL_PART + HUGE_PART);
}

void heap_expect_file(size_t size) {
    char *start = size >= FILE_WORTH_ONE ? atomic_exchange(&huge_part, NULL) : NULL;
    if (start)
        madvise(start, HUGE_PART, MADV_HUGEPAGE);
}

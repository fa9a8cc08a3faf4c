#include "tools/startup/heap.h"

#include "libconv/core/bytes.h"

#include <malloc.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    HUGE_PAGE = 2 << 20,   // costs as much to touch as about 30 small ones,
    FILE_WORTH_ONE = 1536, // which is what a PNG of this size comes to
    SMALL_PART = 16 << 10, // lasts until the first file is read
    STEP = 32 << 20,       // by which the heap grows; only what is touched is real memory
    MOST_STEPS = 8,
    HEAP_FOR_A_BYTE = 8, // of a large file
};

static char *_Atomic huge_part; // until it has been asked for

void heap_prepare(void) {
    // Untouched memory counts against these limits.
    struct rlimit space, data;
    if (getrlimit(RLIMIT_AS, &space) != 0 || getrlimit(RLIMIT_DATA, &data) != 0 ||
        MIN(space.rlim_cur, data.rlim_cur) != RLIM_INFINITY)
        return;
    // The heap will start just below a huge page, and hold the large blocks too.
    uintptr_t gap = -((uintptr_t)sbrk(0) + SMALL_PART) % HUGE_PAGE;
    char *start = sbrk((intptr_t)gap);
    if ((intptr_t)start == -1)
        return;
    huge_part = start + gap + SMALL_PART;
    mallopt(M_MMAP_THRESHOLD, STEP);
    mallopt(M_TOP_PAD, STEP);
    mallopt(M_TRIM_THRESHOLD, 2 * MOST_STEPS * STEP);
}

void heap_expect_file(size_t size) {
    char *start = size >= FILE_WORTH_ONE ? atomic_exchange(&huge_part, NULL) : NULL;
    if (!start)
        return;
    // Advice holds only for the heap that there is, so it grows first.
    void *volatile blocks[MOST_STEPS];
    size_t count = MIN(size / (STEP / HEAP_FOR_A_BYTE), MOST_STEPS);
    for (size_t i = 0; i < count; i++)
        blocks[i] = malloc(STEP - HUGE_PAGE);
    while (count)
        free(blocks[--count]);
    madvise(start, (size_t)((char *)sbrk(0) - start), MADV_HUGEPAGE);
}

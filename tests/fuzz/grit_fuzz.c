#include "formats/grit_flags.h"
#include "tests/fuzz/fuzz.h"

void fuzz_one(Job *job, Bytes bytes) {
    GritFlags flags;
    grit_flags_read(job, "a.grit", bytes, &flags);
}

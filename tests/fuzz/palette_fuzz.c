#include "formats/palette_file.h"
#include "tests/fuzz/fuzz.h"

void fuzz_one(Job *job, Bytes bytes) {
    static const Mode *const modes[] = {&MODE_NES, &MODE_GBA_4BPP, &MODE_GBA_8BPP,
                                        &MODE_DMG, &MODE_CGB,      &MODE_TIC};
    static const char *const names[] = {"a.pal", "a.pal", "a.act", "a.hex"};
    const char *name = names[bytes.size % COUNT_OF(names)];
    Palettes palettes;
    Master master;
    for (size_t i = 0; i < COUNT_OF(modes); i++)
        if (palette_from_file(job, name, bytes, modes[i], bytes.size % 2, NULL, &palettes))
            palettes_encode(job, modes[i], &palettes);
    palette_from_list(job, (const char *)bytes.data, &MODE_NES, false, NULL, &palettes);
    master_from_file(job, name, bytes, &master);
}

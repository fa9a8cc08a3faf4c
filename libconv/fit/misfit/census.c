#include "libconv/fit/misfit/misfit.h"

#include <string.h>

void census_take(const Art *art, const Area *area, Census *census) {
    uint64_t pixels[MAX_INKS];
    memset(pixels, 0, (size_t)art->inks.count * sizeof *pixels);
    area_count_pixels(art, area, 1, pixels);
    census->count = 0;
    for (int ink = art->inks.has_clear; ink < art->inks.count; ink++) {
        if (!pixels[ink])
            continue;
        int place = census->count++;
        for (; place > 0 && census->pixels[place - 1] < pixels[ink]; place--) {
            census->inks[place] = census->inks[place - 1];
            census->pixels[place] = census->pixels[place - 1];
        }
        census->inks[place] = (uint8_t)ink;
        census->pixels[place] = (uint32_t)pixels[ink];
    }
}

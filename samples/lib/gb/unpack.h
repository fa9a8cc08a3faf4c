// Unpacks neslib RLE and PackBits a piece at a time, so that one stream can fill the rows of a map, or both
// banks of tiles. Add unpack.c to SOURCES.
#ifndef UNPACK_H
#define UNPACK_H

#include <stdint.h>

enum { CODEC_NESLIB = 1, CODEC_PACKBITS = 2 };

// For example unpack_start(title_map, TITLE_MAP_CODEC).
void unpack_start(const uint8_t *stream, uint8_t codec);
// The stream's next bytes; in all, no more than its unpacked size. For video memory the screen must be off.
void unpack_next(uint8_t *to, uint16_t count);

#endif

// Compression formats that consoles can unpack. A codec is a row of data.
#pragma once

#include "libconv/console/mode.h"
#include "libconv/core/buffer.h"

// In the order of CODEC_NAMES.
typedef enum {
    CODEC_NONE,
    CODEC_LZ77,      // safe for VRAM
    CODEC_LZ77_WRAM, // may copy from the byte just before, which VRAM cannot do
    CODEC_RLE,       // the GBA's; the 8-bit consoles take it to mean neslib's
    CODEC_HUFF4,
    CODEC_HUFF8,
    CODEC_DIFF8,
    CODEC_DIFF16,
    CODEC_STORED, // the GBA's header, then the bytes as they are
    CODEC_NESLIB,
    CODEC_PACKBITS,
    CODEC_BEST, // the smallest of those that the target unpacks
} Codec;

#define CODEC_NAMES "none|lz77|lz77-wram|rle|huff4|huff8|diff8|diff16|stored|neslib|packbits|best"

// The most that a GBA header can state. It binds every codec.
enum { LIMIT_UNPACKED_BYTES = (1 << 24) - 1 };

typedef struct {
    Codec codec; // never CODEC_BEST
    Bytes bytes;
} Packed;

// The codec that `codec` stands for on the target.
Codec codec_for_target(Codec codec, Target target);
// What a game's decoder is told: the type byte of a GBA header, or a small number.
int codec_constant(Codec codec);
// The codec whose GBA header starts the stream, or CODEC_NONE.
Codec codec_of_header(Bytes stream);

// Fails if the format cannot hold the data, which errors call `what`.
bool codec_pack(Job *job, Place place, const char *what, Codec codec, Target target, Bytes data,
                Packed *packed);
// Fails for a damaged stream. Bytes after the stream's end are ignored.
bool codec_unpack(Job *job, const char *file, Packed packed, Bytes *data);

// What retroconv accepts. docs/limits.md states the same figures for users.
#pragma once

enum {
    LIMIT_PICTURE_SIDE = 65536,
    LIMIT_PICTURE_PIXELS = 1 << 28,
    LIMIT_MAP_SIDE = 65536,
    LIMIT_MAP_CELLS = 4096 * 4096,
    LIMIT_FILE_BYTES = 1 << 29,
    LIMIT_STREAM_BYTES = 1 << 27, // a pipe has no size to check first, so it is refused sooner
    LIMIT_DECOMPRESSED_BYTES = 1 << 28,
    LIMIT_NESTING = 64,
};

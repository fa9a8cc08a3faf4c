// Tables with a value for each cell (masks, classes, maps), packed and cut into rooms in one way.
#pragma once

#include "libconv/core/asset.h"
#include "libconv/levels/level.h"

typedef enum { PADDING_BYTE, PADDING_NONE, PADDING_WORD, PADDING_LONG, PADDING_POWER } RowPadding;
typedef enum { ROOMS_POINTERS, ROOMS_SPLIT, ROOMS_INDEX } RoomTable;

typedef struct {
    bool by_columns;
    bool low_first;     // the first cell of a byte is in its low bits
    RowPadding padding; // of tables with several cells to a byte
    Size room;          // in cells; zero for no rooms
    RoomTable room_table;
} TableLayout;

typedef struct {
    const Cells *cells;
    const uint16_t *lookup; // turns a cell into its value; or NULL
    int bits;               // 1, 2, 4, 8 or 16
} Table;

// Adds WIDTH, HEIGHT and the constants of the rooms. Fails unless the level is whole rooms.
bool tables_describe(Asset *asset, const char *file, Size level, const TableLayout *layout);
// Adds the array PART. With rooms, equal ones are stored once, and PART_rooms leads to each.
void table_add(Asset *asset, const char *part, const Table *table, const TableLayout *layout);
// Adds a constant: the bytes from one row (or column) to the next, unless they do not start on bytes.
void table_add_stride(Asset *asset, const char *name, const Table *table, const TableLayout *layout);
// Adds an array of the narrowest type that holds all the values, which must fit 32 bits.
AssetArray *numbers_add(Asset *asset, const char *part, const int64_t *values, size_t count);

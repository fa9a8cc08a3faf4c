// Frames, hit boxes and animations as a table in a cart's own language.
#pragma once

#include "libconv/sprites/sheet.h"

typedef enum { TABLE_LUA, TABLE_PYTHON } TableLanguage;

typedef struct {
    const char *symbol;
    const Sheet *sheet;
    const int *ids; // for each frame, what spr() calls its top left tile
} SpriteTable;

Bytes sprite_table_write(const SpriteTable *table, TableLanguage language);

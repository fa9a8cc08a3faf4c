// --animations: the frames of sprite sheets, each as a block of tiles that one spr() draws.
#pragma once

#include "libconv/sprites/sheet.h"
#include "tools/tic/tic.h"

typedef struct TicFrames {
    Sheet sheet;
    size_t first_picture; // each frame is one of tic->mosaics
    int *ids;
} TicFrames;

bool tic_read_frames(Tic *tic, TicFrames *frames);
// Puts each distinct frame in a block of the sheet, and sets `ids`.
bool tic_place_frames(Tic *tic, TicFrames *frames);
// The table of frames and animations, in the language that `path` names.
bool tic_frame_table(const Tic *tic, const TicFrames *frames, const char *path, Bytes *table);

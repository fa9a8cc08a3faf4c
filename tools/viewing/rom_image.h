// A ROM that shows a converted picture: a viewer from viewers/, and a script for it.
//
// A script is how far the d-pad may scroll in x and in y, then records of a size, an address and that many
// bytes to copy there, then a size of 0. Its fields are as wide as the console's addresses.
#pragma once

#include "libconv/picture/scene.h"

// The scene's first map, at the top left. It fails if the console cannot hold it all at once, and may add a
// blank tile to the scene. `size` is the picture's, in pixels.
bool rom_of_scene(Job *job, Scene *scene, Size size, Bytes *rom);
// Rows of `pixels` in a GBA bitmap mode. `palette` is empty except in mode 4.
bool rom_of_bitmap(Job *job, const char *file, int bitmap, Size size, Bytes pixels, Bytes palette,
                   Bytes *rom);

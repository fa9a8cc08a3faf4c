// The sprites on the status bar: flames, the key, the room's title and the score.
#pragma once

// Shows this in place of the title for a moment. The text must last that long.
void status_say(const char *text);
void status_draw(const char *title);

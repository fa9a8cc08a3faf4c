// The two scenes in mode 4. Each returns, with the screen black, when the player presses Start.
#pragma once

void show_title(void);
void show_ending(void);

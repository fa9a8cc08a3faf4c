// The paddle and the ball.
#ifndef BALL_H
#define BALL_H

#include <stdbool.h>
#include <stdint.h>

// Puts the ball on the paddle, in the middle of the court. `speed` is in sixteenths of a pixel a frame.
void ball_reset(uint8_t speed);
// Plays one frame. Returns false once the ball has fallen into the fire.
bool ball_update(void);
void ball_draw(void);

#endif

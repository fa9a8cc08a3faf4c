#include "ball.h"

#include "actors.h"
#include "bricks.h"
#include "gb.h"
#include "screen.h"
#include "sine.h"
#include "sprites.h"

enum { WALL = 8, FIRE_Y = 140, RADIUS = 3 };
enum { PADDLE_Y = 128, PADDLE_HALF = 12, PADDLE_DEPTH = 5, PADDLE_SPEED = 2, PADDLE_PITCH = 1650 };
enum { ONE_PIXEL = 16, TOP_SPEED = 36, QUARTER_TURN = 16, STEEPEST = 2, SERVE_OFFSET = 5, FLASH_FRAMES = 6 };

// The ball's centre, and the length of one step, which is a pixel: both with 8 bits of fraction.
uint16_t ball_x, ball_y;
int16_t step_x, step_y;
uint8_t paddle_x; // its centre
bool serving;

static uint8_t speed, travel, flash;

static inline uint8_t whole(uint16_t position) {
    return position >> 8;
}

// The further from the paddle's centre, the flatter the angle.
static void leave_paddle(int8_t offset) {
    uint8_t distance = offset < 0 ? -offset : offset;
    uint8_t angle = STEEPEST + distance / 2 + distance / 8;
    step_x = offset < 0 ? -sine_table[angle] : sine_table[angle];
    step_y = -sine_table[QUARTER_TURN - angle];
    flash = FLASH_FRAMES;
    beep(PADDLE_PITCH);
}

static void rest_on_paddle(void) {
    ball_x = (uint16_t)paddle_x << 8;
    ball_y = (uint16_t)(PADDLE_Y - RADIUS) << 8;
}

void ball_reset(uint8_t first_speed) {
    speed = first_speed;
    paddle_x = SCREEN_WIDTH / 2;
    serving = true;
    flash = 0;
    rest_on_paddle();
}

static void move_paddle(void) {
    uint8_t distance = held & KEY_B ? 2 * PADDLE_SPEED : PADDLE_SPEED;
    if (held & KEY_LEFT)
        paddle_x -= distance;
    if (held & KEY_RIGHT)
        paddle_x += distance;
    if (paddle_x < WALL + PADDLE_HALF)
        paddle_x = WALL + PADDLE_HALF;
    if (paddle_x > SCREEN_WIDTH - WALL - PADDLE_HALF)
        paddle_x = (uint8_t)(SCREEN_WIDTH - WALL - PADDLE_HALF);
}

// Each axis moves on its own, and turns back if either leading corner would enter a tile that is not empty.
static void step(void) {
    uint8_t y = whole(ball_y), x = whole(ball_x + step_x) + (step_x < 0 ? -RADIUS : RADIUS - 1);
    if (bricks_hit(x, y - RADIUS) || bricks_hit(x, y + RADIUS - 1))
        step_x = -step_x;
    else
        ball_x += step_x;

    x = whole(ball_x);
    y = whole(ball_y + step_y) + (step_y < 0 ? -RADIUS : RADIUS - 1);
    if (bricks_hit(x - RADIUS, y) || bricks_hit(x + RADIUS - 1, y))
        step_y = -step_y;
    else
        ball_y += step_y;

    int16_t offset = (int16_t)x - paddle_x;
    if (step_y > 0 && y >= PADDLE_Y && y < PADDLE_Y + PADDLE_DEPTH && offset >= -PADDLE_HALF - RADIUS &&
        offset <= PADDLE_HALF + RADIUS) {
        leave_paddle((int8_t)offset);
        if (speed < TOP_SPEED)
            speed++;
    }
}

bool ball_update(void) {
    move_paddle();
    if (flash)
        flash--;
    if (serving) {
        rest_on_paddle();
        serving = !(pressed & KEY_A);
        if (!serving)
            leave_paddle(held & KEY_LEFT ? -SERVE_OFFSET : SERVE_OFFSET);
        return true;
    }
    for (travel += speed; travel >= ONE_PIXEL; travel -= ONE_PIXEL)
        step();
    return whole(ball_y) < FIRE_Y;
}

void ball_draw(void) {
    sprite_draw(actors_frames[ACTORS_FRAME_BALL], whole(ball_x), whole(ball_y), 0);
    sprite_draw(actors_frames[flash ? ACTORS_FRAME_PADDLE_HIT : ACTORS_FRAME_PADDLE], paddle_x, PADDLE_Y, 0);
}

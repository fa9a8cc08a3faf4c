#include "libconv/fit/explain/canvas.h"

enum { GLYPH_COLUMNS = 5, GLYPH_ROWS = 7, DOT = 2 };

// Rows from the top, with the leftmost dot as 16. The star is drawn as a times sign.
static const struct {
    char character;
    uint8_t rows[GLYPH_ROWS];
} GLYPHS[] = {
    {'0', {14, 17, 19, 21, 25, 17, 14}}, {'1', {4, 12, 20, 4, 4, 4, 31}},
    {'2', {14, 17, 1, 6, 8, 16, 31}},    {'3', {30, 1, 1, 14, 1, 1, 30}},
    {'4', {17, 17, 17, 31, 1, 1, 1}},    {'5', {31, 16, 16, 30, 1, 1, 30}},
    {'6', {14, 16, 16, 30, 17, 17, 14}}, {'7', {31, 1, 1, 2, 4, 4, 4}},
    {'8', {14, 17, 17, 14, 17, 17, 14}}, {'9', {14, 17, 17, 15, 1, 1, 14}},
    {'A', {4, 10, 17, 17, 31, 17, 17}},  {'B', {30, 9, 9, 14, 9, 9, 30}},
    {'C', {15, 16, 16, 16, 16, 16, 15}}, {'D', {30, 9, 9, 9, 9, 9, 30}},
    {'E', {31, 16, 16, 28, 16, 16, 31}}, {'F', {31, 16, 16, 28, 16, 16, 16}},
    {'G', {15, 16, 16, 19, 17, 17, 15}}, {'H', {17, 17, 17, 31, 17, 17, 17}},
    {'I', {14, 4, 4, 4, 4, 4, 14}},      {'J', {1, 1, 1, 1, 1, 17, 14}},
    {'K', {17, 17, 18, 28, 18, 17, 17}}, {'L', {16, 16, 16, 16, 16, 16, 31}},
    {'M', {17, 27, 21, 17, 17, 17, 17}}, {'N', {17, 25, 21, 19, 17, 17, 17}},
    {'O', {14, 17, 17, 17, 17, 17, 14}}, {'P', {30, 17, 17, 30, 16, 16, 16}},
    {'Q', {14, 17, 17, 17, 17, 18, 13}}, {'R', {30, 17, 17, 30, 17, 17, 17}},
    {'S', {15, 16, 16, 14, 1, 1, 30}},   {'T', {31, 4, 4, 4, 4, 4, 4}},
    {'U', {17, 17, 17, 17, 17, 17, 14}}, {'V', {17, 17, 17, 17, 10, 10, 4}},
    {'W', {17, 17, 17, 17, 21, 27, 17}}, {'X', {17, 17, 10, 4, 10, 17, 17}},
    {'Y', {17, 17, 10, 4, 4, 4, 4}},     {'Z', {31, 1, 2, 4, 8, 16, 31}},
    {'#', {10, 10, 31, 10, 31, 10, 10}}, {',', {0, 0, 0, 0, 4, 4, 8}},
    {'.', {0, 0, 0, 0, 0, 0, 4}},        {':', {0, 0, 4, 0, 0, 4, 0}},
    {'-', {0, 0, 0, 14, 0, 0, 0}},       {'>', {0, 4, 2, 31, 2, 4, 0}},
    {'*', {0, 0, 17, 10, 4, 10, 17}},    {'+', {0, 4, 4, 31, 4, 4, 0}},
};

void canvas_border(const Image *image, Rect rect, int width, Rgb color) {
    int span = rect.width + 2 * width;
    image_fill(image, (Rect){rect.x - width, rect.y - width, span, width}, color);
    image_fill(image, (Rect){rect.x - width, rect.y + rect.height, span, width}, color);
    image_fill(image, (Rect){rect.x - width, rect.y, width, rect.height}, color);
    image_fill(image, (Rect){rect.x + rect.width, rect.y, width, rect.height}, color);
}

static void draw_glyph(const Image *image, Point at, Rgb color, const uint8_t *rows) {
    for (int y = 0; y < GLYPH_ROWS; y++)
        for (int x = 0; x < GLYPH_COLUMNS; x++)
            if (rows[y] >> (GLYPH_COLUMNS - 1 - x) & 1)
                image_fill(image, (Rect){at.x + 1 + x * DOT, at.y + 2 + y * DOT, DOT, DOT}, color);
}

void canvas_text(const Image *image, Point at, Rgb color, const char *text) {
    for (; *text; text++, at.x += CHARACTER_WIDTH) {
        int capital = *text >= 'a' && *text <= 'z' ? *text - 'a' + 'A' : *text;
        for (size_t i = 0; i < COUNT_OF(GLYPHS); i++)
            if (GLYPHS[i].character == capital)
                draw_glyph(image, at, color, GLYPHS[i].rows);
    }
}

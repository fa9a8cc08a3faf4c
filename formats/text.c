#include "formats/text.h"

#include "libconv/core/buffer.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>

size_t text_valid_length(Job *job, Span span) {
    iconv_t decoder = iconv_open("WCHAR_T", "UTF-8");
    if ((intptr_t)decoder == -1)
        job_out_of_memory(job);
    char *next = (char *)span.start;
    size_t left = span.length, result;
    do {
        wchar_t decoded[1024];
        char *out = (char *)decoded;
        size_t room = sizeof decoded;
        result = iconv(decoder, &next, &left, &out, &room);
    } while (result == (size_t)-1 && errno == E2BIG);
    iconv_close(decoder);
    return span.length - left;
}

bool text_open(Job *job, const char *file, Bytes bytes, Text *text) {
    *text = (Text){file, {bytes.size ? (const char *)bytes.data : "", bytes.size}, 0};
    if (bytes.size >= 3 && memcmp(bytes.data, "\xef\xbb\xbf", 3) == 0)
        text->rest = (Span){text->rest.start + 3, bytes.size - 3};
    size_t valid = strnlen(text->rest.start, text_valid_length(job, text->rest));
    if (valid == text->rest.length)
        return true;
    job_error(job, text_place(text, text->rest.start + valid), "this is not UTF-8 text (byte 0x%02x)",
              (unsigned char)text->rest.start[valid]);
    return job_hint(job, "save the file with the UTF-8 encoding, not UTF-16 or a Windows code page");
}

bool text_line(Text *text, Span *line) {
    const char *start = text->rest.start, *end = start + text->rest.length, *stop = start;
    if (start == end)
        return false;
    while (stop < end && *stop != '\n' && *stop != '\r')
        stop++;
    *line = (Span){start, (size_t)(stop - start)};
    if (stop < end)
        stop += stop + 1 < end && stop[0] == '\r' && stop[1] == '\n' ? 2 : 1;
    text->rest = (Span){stop, (size_t)(end - stop)};
    text->line++;
    return true;
}

Place text_place(const Text *text, const char *at) {
    int line = text->line + 1, column = 1;
    for (const char *c = text->rest.start; c < at; c++) {
        if (*c == '\n' || (*c == '\r' && (c + 1 == at || c[1] != '\n'))) {
            line++;
            column = 1;
        } else {
            column += (*c & 0xc0) != 0x80;
        }
    }
    return at_text(text->file, line, column);
}

static bool is_blank(char c) {
    return c == ' ' || c == '\t';
}

Span span_trim(Span span) {
    while (span.length && is_blank(*span.start))
        span = (Span){span.start + 1, span.length - 1};
    while (span.length && is_blank(span.start[span.length - 1]))
        span.length--;
    return span;
}

int hex_digit(char c) {
    int letter = c | 0x20;
    return c >= '0' && c <= '9' ? c - '0' : letter >= 'a' && letter <= 'f' ? letter - 'a' + 10 : -1;
}

bool parse_hex(Span digits, uint32_t *value) {
    *value = 0;
    for (size_t i = 0; i < digits.length; i++) {
        int digit = hex_digit(digits.start[i]);
        if (digit < 0)
            return false;
        *value = *value << 4 | (uint32_t)digit;
    }
    return digits.length >= 1 && digits.length <= 8;
}

bool parse_integer(Span text, int64_t *value) {
    const char *c = text.start, *end = c + text.length;
    bool negative = c < end && *c == '-';
    c += negative || (c < end && *c == '+');
    int prefix = end - c > 2 && c[0] == '0' && (c[1] | 0x20) == 'x' ? 2 : c < end && *c == '$';
    int base = prefix ? 16 : 10;
    c += prefix;
    *value = 0;
    if (c == end)
        return false;
    for (; c < end; c++) {
        int digit = hex_digit(*c);
        if (digit < 0 || digit >= base || *value > (INT64_MAX - digit) / base)
            return false;
        *value = *value * base + digit;
    }
    *value = negative ? -*value : *value;
    return true;
}

enum { LONGEST_NAME = 63 };

static size_t edit_distance(const char *a, const char *b) {
    size_t length = strnlen(b, LONGEST_NAME), row[LONGEST_NAME + 1];
    for (size_t j = 0; j <= length; j++)
        row[j] = j;
    for (size_t i = 0; i < LONGEST_NAME && a[i]; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            size_t replace = diagonal + ((a[i] | 0x20) != (b[j - 1] | 0x20));
            diagonal = row[j];
            row[j] = MIN(replace, MIN(row[j], row[j - 1]) + 1);
        }
    }
    return row[length];
}

const char *nearest_name(const char *word, const char *const *names, size_t count, size_t stride) {
    const char *best = NULL;
    size_t least = strnlen(word, LONGEST_NAME) / 2 + 2;
    for (size_t i = 0; i < count; i++) {
        const char *name = *(const char *const *)((const char *)names + i * stride);
        size_t distance = edit_distance(word, name);
        if (distance < least) {
            least = distance;
            best = name;
        }
    }
    return best;
}

static bool is_color_value(const char *previous, const char *hash, const char *end) {
    uint32_t ignored;
    return previous && previous[0] == '-' && end - hash >= 7 && parse_hex((Span){hash + 1, 6}, &ignored) &&
           (end - hash == 7 || is_blank(hash[7]) || hash[7] == ',' || hash[7] == ';');
}

// Reads one word from `*at`, or returns NULL if a quote is left open.
static const char *read_word(Job *job, const char **at, const char *end) {
    Buffer word = {.job = job};
    char quote = 0;
    for (; *at < end && (quote || !is_blank(**at)); ++*at) {
        char c = **at;
        // An apostrophe inside a word is part of a name.
        bool opens = c == '"' || (c == '\'' && (!word.size || word.data[word.size - 1] == '='));
        if (quote ? c == quote : opens)
            quote = (char)(quote ? '\0' : c);
        else
            buffer_byte(&word, (uint8_t)c);
    }
    return quote ? NULL : buffer_string(&word);
}

bool text_words(Job *job, const char *file, Bytes bytes, Word **words, size_t *count) {
    enum { MOST_WORDS = 100000 };
    Text text;
    size_t capacity = 0;
    *words = NULL;
    *count = 0;
    if (!text_open(job, file, bytes, &text))
        return false;
    for (Span line; text_line(&text, &line);) {
        const char *previous = NULL, *end = line.start + line.length, *counted = line.start;
        Place place = at_text(file, text.line, 1);
        for (const char *at = line.start; at < end;) {
            if (is_blank(*at)) {
                at++;
                continue;
            }
            if (*at == '#' && !is_color_value(previous, at, end))
                break;
            for (; counted < at; counted += utf8_length(*counted))
                place.x++;
            previous = read_word(job, &at, end);
            if (!previous)
                return job_error(job, place, "this quote is not closed on its line");
            if (*count == MOST_WORDS)
                return job_error(job, place, "the limit for an option file is %d words", MOST_WORDS);
            *words = job_grow(job, *words, &capacity, *count + 1, sizeof(Word));
            (*words)[(*count)++] = (Word){previous, place};
        }
    }
    return true;
}

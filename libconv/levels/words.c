#include "libconv/levels/words.h"

#include "libconv/levels/level.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_WORD = 40 };

void words_add(Job *job, Words *words, const char *word) {
    if (!*word)
        return;
    words->items = job_grow(job, words->items, &words->capacity, words->count + 1, sizeof word);
    words->items[words->count++] = word;
}

static int compare_words(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void words_sort(Words *words) {
    size_t kept = 0;
    if (words->count)
        qsort(words->items, words->count, sizeof *words->items, compare_words);
    for (size_t i = 0; i < words->count; i++)
        if (!kept || strcmp(words->items[kept - 1], words->items[i]) != 0)
            words->items[kept++] = words->items[i];
    words->count = kept;
    words->sorted = true;
}

int64_t word_number(const Words *words, const char *word) {
    if (!*word)
        return 0;
    if (words->sorted && words->count) {
        const char **found = bsearch(&word, words->items, words->count, sizeof word, compare_words);
        return found ? found - words->items + 1 : -1;
    }
    for (size_t i = 0; i < words->count; i++)
        if (same_name(words->items[i], word))
            return (int64_t)i + 1;
    return -1;
}

void words_describe(Asset *asset, const char *prefix, const Words *words) {
    static const char PLAIN[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_- ";
    for (size_t i = 0; i < words->count; i++) {
        const char *word = words->items[i];
        if (strlen(word) <= LONGEST_WORD && !word[strspn(word, PLAIN)] && word[strspn(word, "- ")])
            asset_constant(asset, job_format(asset->job, "%s_%s", prefix, word), (int64_t)i + 1);
    }
}

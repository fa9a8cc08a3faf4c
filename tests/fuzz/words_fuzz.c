#include "formats/text.h"
#include "tests/fuzz/fuzz.h"

void fuzz_one(Job *job, Bytes bytes) {
    Word *words;
    size_t count;
    if (!text_words(job, "options", bytes, &words, &count))
        return;
    for (size_t i = 0; i < count; i++)
        nearest_name(words[i].text, &words[0].text, MIN(count, 4), sizeof *words);
}

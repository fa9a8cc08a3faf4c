#include "tests/unit/support.h"

#include <stdlib.h>
#include <string.h>

static Job job;

static void end_job(void) {
    job_end(&job);
}

Job *test_job(void) {
    static bool registered;
    registered = registered || atexit(end_job) == 0;
    job_end(&job);
    return &job;
}

Bytes text_bytes(const char *text) {
    return (Bytes){(const uint8_t *)text, strlen(text)};
}

bool job_said(const Job *said, const char *text) {
    for (size_t i = 0; i < said->diagnostic_count; i++)
        if (strstr(said->diagnostics[i].message, text))
            return true;
    return false;
}

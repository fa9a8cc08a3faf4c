// What every unit test shares. Criterion runs each test in a process of its own.
#pragma once

#include "libconv/core/job.h"

#include <criterion/criterion.h>

// A new job. It ends at the next call, or with the process.
Job *test_job(void);
// The bytes of a C string.
Bytes text_bytes(const char *text);
// Whether one of the job's diagnostics contains `text`.
bool job_said(const Job *job, const char *text);

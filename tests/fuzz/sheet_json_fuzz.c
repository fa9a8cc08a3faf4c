#include "tests/fuzz/sheets.h"

void fuzz_one(Job *job, Bytes bytes) {
    fuzz_sheet(job, "sheet.json", bytes);
}

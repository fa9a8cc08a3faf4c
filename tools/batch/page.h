// One self-contained HTML page of every asset in a batch.
#pragma once

#include "tools/batch/batch.h"

// One run's part: preview, tiles, palettes, budgets and sizes, as far as it has them.
Bytes page_card(const Run *run, const char *title);
// The page around the tasks' cards.
Bytes page_document(const Batch *batch);

// What a batch says about its tasks, always in their order.
#pragma once

#include "tools/batch/batch.h"

// Notes the task's row of the budget table.
void summary_measure(Task *task, const Run *run);
// Prints the tasks' diagnostics and, for -v, the budget table. Then it fails if any task did, or else holds
// the report, the page and the depfile.
bool summary_finish(Batch *batch);

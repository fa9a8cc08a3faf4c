#include "tools/cli/run.h"
const Command png2chr_command = {.name = "png2chr"};

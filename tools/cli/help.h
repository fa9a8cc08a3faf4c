// --help, from the option tables.
#pragma once

#include "libconv/core/buffer.h"
#include "tools/cli/command.h"

void help_overview(Buffer *out);
void help_command(Buffer *out, const Command *command);

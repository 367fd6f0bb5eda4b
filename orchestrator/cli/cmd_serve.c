#include "cli/command.h"

const Command cmd_serve = { .name = "serve", .summary = "Judge over HTTP", .program = "serve" };

#include "cli/command.h"

const Command cmd_submit = { .name = "submit", .summary = "Send a submission to a server", .program = "submit" };

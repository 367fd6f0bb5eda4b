#include "cli/command.h"

const Command cmd_token = { .name = "token",
	                    .summary = "Add, list or revoke the tokens of a server",
	                    .program = "token" };

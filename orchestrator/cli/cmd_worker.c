#include "cli/command.h"

const Command cmd_worker = { .name = "worker",
	                     .summary = "Judge for a server on another machine",
	                     .program = "worker" };

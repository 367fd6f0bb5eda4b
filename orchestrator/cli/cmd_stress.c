#include "cli/command.h"

const Command cmd_stress = { .name = "stress",
	                     .summary = "Prove that the cage holds on this host",
	                     .program = "stress" };

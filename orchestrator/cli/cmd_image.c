#include "cli/command.h"

const Command cmd_image = {
	.name = "image",
	.summary = "Make a language of a Dockerfile or an image",
	.program = "image",
};

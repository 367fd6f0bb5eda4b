/* Our own standard streams, for a command that hands them to one caged run. */
#pragma once

#include "box/spec.h"

#include <stdio.h>

/* A file is copied. A pipe can be read only once, so it is handed to a single run. Anything else is no input. */
Data streams_choose_input(Spec *spec);
/* Writes what a run printed: as it is, but escaped for a terminal. */
void streams_pass_on(GBytes *bytes, FILE *stream);

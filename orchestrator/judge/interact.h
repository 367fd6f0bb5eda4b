/* An interactive run: the submission and a referee, in two cages that only pipes join. */
#pragma once

#include "judge/trial.h"

/* Notes all that the run gave. Where the test's checker has the last word, the referee's result is the output. */
gboolean interact(Trial *trial, GError **error);

/* ICPC output validators, as checkers and as referees. */
#pragma once

#include "judge/trial.h"

#define VALIDATOR_ACCEPTS 42
#define VALIDATOR_REJECTS 43

/* What runs it, with the test's files, the feedback folder and its arguments. */
Spec *validator_spec(const Trial *trial, const Checker *validator);
/* Turns its exit code and feedback files into `check`, and notes in the trial if it asks for another pass. */
gboolean validator_read(Trial *trial, const Checker *validator, Box *box, Check *check, GError **error);
/* Takes up the input and the files that it left for the next pass. */
void validator_next_pass(Trial *trial);

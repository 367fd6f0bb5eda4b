/* What `cagejudge match` prints, as text or under --json. */
#pragma once

#include "match/client.h"
#include "match/field.h"
#include "match/replay.h"
#include "match/tournament.h"

/* On standard error. */
void show_compile_errors(const Field *field);
void show_progress(guint done, guint count, const char *folder, const Outcome *outcome);

void show_outcome(const Outcome *outcome);
void show_tally(const Tally *tally, const char *folder);
void show_replay(const Replay *replay, const char *path);
void show_visit(const Visit *visit);

/* What a match allows, and why a bot may be put out; see cagejudge-match(1). */
#pragma once

#include <glib.h>

#define SEATS_MAX 16
#define MATCH_S_MAX 86400

typedef struct {
	int move_ms, total_ms, startup_ms, match_s, memory_mb;
} Terms;

#define TERMS_DEFAULT { .move_ms = 5000, .total_ms = 120000, .startup_ms = 2000, .match_s = 900, .memory_mb = 256 }

#define FORFEIT_MOVE_TIMEOUT "move_timeout"
#define FORFEIT_TOTAL_TIMEOUT "total_timeout"
#define FORFEIT_MEMORY "memory"
#define FORFEIT_EXITED "exited"
#define FORFEIT_OUTPUT "output"
#define FORFEIT_NOT_READING "not_reading"
#define FORFEIT_COMPILE_ERROR "compile_error"
#define FORFEIT_DROPPED "dropped"

#include "check.h"

const Promise judge_promises[] = { { 0 } };

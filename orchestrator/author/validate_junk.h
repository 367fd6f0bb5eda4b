#pragma once

#include "formats/icpc.h"

/* Adds specimens of nonsense, which a package's validators should reject without crashing. */
void validate_add_junk(IcpcPackage *package);

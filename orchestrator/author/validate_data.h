#pragma once

#include "author/notices.h"
#include "model/problem.h"

/* Warns of test data that an editor saved with a byte-order mark, as UTF-16 or with CRLF, and of unreadable files.
 */
void validate_data(GPtrArray *notices, const Problem *problem);

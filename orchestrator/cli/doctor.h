/* What a host lacks. Each part adds its findings, and changes nothing. */
#pragma once

#include "cli/findings.h"

#define DOCTOR_ID_WIDTH 16

typedef struct {
	GPtrArray *findings;
	const char *root;       /* where toolchains are looked for; NULL for the host */
	const char *id, *title; /* of the check at hand */
} Doctor;

/* The kernel, the cage, its policy and the cgroups: without these, nothing is judged safely. */
void doctor_check_cage(Doctor *doctor);
/* Settings that make judging less safe or less fair. */
void doctor_check_settings(Doctor *doctor);
/* A language that is missing is a warning, unless its id is `required`. */
void doctor_check_toolchains(Doctor *doctor, const char *required);
/* Programs in the caller's PATH, as pairs of a name and its Debian package. `purpose` ends "needed ...". */
void doctor_check_programs(Doctor *doctor, const char *const (*programs)[2], Status if_missing,
                           const char *purpose);
/* All but the last. */
void doctor_examine(Doctor *doctor, const char *required_language);
void doctor_print(const Doctor *doctor);

/* A check is a begin, and then one of the other three. */
void doctor_begin(Doctor *doctor, const char *id, const char *title);
void doctor_pass(Doctor *doctor, const char *format, ...) G_GNUC_PRINTF(2, 3);
void doctor_fault(Doctor *doctor, Status status, const char *remedy, const char *format, ...) G_GNUC_PRINTF(4, 5);
/* What cannot be read is not known to be fine. */
void doctor_unknown(Doctor *doctor, const char *path);

/* From a profile's rules to the BPF program that the cage loads, and back again as a check. */
#pragma once

#include "filters/profile.h"

#include <linux/seccomp.h>

/* What libseccomp makes of the rules, unchecked. */
GBytes *bpf_compile(const GArray *rules, GError **error);
/* The action that the kernel would take on this call. */
uint32_t bpf_decide(GBytes *code, const struct seccomp_data *call);
/*
 * libseccomp may drop one of two rules that overlap, and say nothing. This tries every call, with every mix of
 * arguments near the values that its rules name, and fails where the code and the rules differ.
 */
gboolean bpf_verify(GBytes *code, const GArray *rules, GError **error);

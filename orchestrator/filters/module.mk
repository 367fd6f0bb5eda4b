fuzz_profile_SOURCES := $(addprefix orchestrator/filters/,constants.c profile.c)
fuzz_profile_PACKAGES := libseccomp
test_filters_SOURCES := $(fuzz_profile_SOURCES) orchestrator/filters/bpf.c
test_filters_PACKAGES := libseccomp

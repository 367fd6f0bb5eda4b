# A unit test (tests/unit/test_NAME.c) or fuzz target (tests/fuzz/fuzz_NAME.c) links the rooms and cli's shared
# files, or else, if "cage" is in its name, the cage's files but main.c. Any module.mk may give it more:
#
#   test_NAME_SOURCES = orchestrator/service/queue.c
#   test_NAME_PACKAGES = sqlite3

.PHONY: demo test sanitize fuzz bench lint programs sanitized-programs
SCRIPT_ENV = B=$(B) MAKE=$(MAKE_COMMAND)

demo: ## install under PREFIX, then calibrate and judge an example
	@$(SCRIPT_ENV) PREFIX=$(PREFIX) SYSCONFDIR=$(SYSCONFDIR) tests/demo

test: ## run the tests on a throw-away install; ONLY='GLOB...' picks files
	@$(SCRIPT_ENV) tests/run

sanitize: ## run the unit tests under ASan and UBSan
	@$(SCRIPT_ENV) tests/run --sanitize

fuzz: ## run each fuzz target for RUNS inputs
	@$(SCRIPT_ENV) tests/fuzz/run

bench: ## time cagejudge beside its peers; ARGS=--help says more
	@set -f; $(SCRIPT_ENV) tests/bench/run $(ARGS)

lint: ## check format, static analysis, the manual and the design's rules; ONLY='GLOB...' picks checks
	@$(SCRIPT_ENV) C_FLAGS=$(call quote,$(LANGUAGE) $(INCLUDES) $(call package_cflags,$(LINT_PACKAGES))) .ci/lint

LINT_PACKAGES = $(sort $(foreach program,$(PROGRAMS),$($(program)_PACKAGES)))
SANITIZERS := -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all -fno-omit-frame-pointer

programs: $(WANTED)

sanitized-programs:
	@$(MAKE) programs B=$(B)/sanitized CC=$(CLANG) CFLAGS='-O1 -g $(SANITIZERS)' HARDENING=-fPIE

$(B)/libcage.a: $(call objects,$(filter-out cage/main.c,$(wildcard cage/*.c))) $(B)/sources
	$(call announce,AR)
	$(Q)rm -f $@ && $(AR) qcsD $@ $(filter %.o,$^)

TEST_PROGRAMS := $(patsubst %.c,$(B)/%,$(wildcard tests/unit/test_*.c tests/fuzz/fuzz_*.c))
test_libraries = $(if $(findstring cage,$1),$(B)/libcage.a,$(LIBRARIES))
$(TEST_PROGRAMS:=.o): MORE_PACKAGES = $($(basename $(@F))_PACKAGES)
# libFuzzer has no header that declares its entry point.
$(B)/tests/fuzz/%.o: private WARNINGS += -Wno-missing-prototypes

.SECONDEXPANSION:
$(TEST_PROGRAMS): %: %.o $$(call objects,$$($$(@F)_SOURCES)) $$(call test_libraries,$$(@F))
	$(call announce,LD)
	$(Q)$(LINK) $^ $(if $(filter fuzz_%,$(@F)),-fsanitize=fuzzer,-lcmocka) \
		$(call package_libs,$(PACKAGES) $($(@F)_PACKAGES)) -lcap -lm -o $@

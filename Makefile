# Sources are found by wildcard. A folder that needs more has a module.mk, which may set:
#
#   PROGRAMS += NAME        builds and installs libexec/cagejudge/NAME, from
#     NAME_SOURCES =          its C files, which are then left out of the libraries;
#     NAME_PACKAGES =         pkg-config packages beyond the orchestrator's own;
#     NAME_LDFLAGS =          more linker flags, such as -static;
#     NAME_ALONE = yes        without the rooms, cli's shared files and their packages.
#   INSTALLS += FROM:TO     installs a file, or a whole tree, as the absolute path TO. Links and execute bits are kept.
#   POLICIES += FROM:NAME   installs a file as $(POLICY_DIR)/NAME, unless the admin has edited that.
#   BUILT += FILE           has `all` make FILE, by a rule of the module's own.
#
# A target of its own shows in `make help` if its line ends in "## what it does".
# Installed text has @BINDIR@ (bin), @LIBEXECDIR@ (libexec/cagejudge), @DATADIR@ (share/cagejudge) and
# @SYSCONFDIR@ (etc) replaced by absolute paths.

VERSION := 0.1.0
PREFIX ?= /usr/local
SYSCONFDIR ?= $(PREFIX)/etc
B ?= build
CFLAGS ?= -O2 -g
# is_current COMPILER: not empty for GCC 16, Clang 22 and later ones.
is_current = $(shell echo '__GNUC__ __clang_major__' | $1 -E -P - 2>/dev/null | awk '$$1 >= 16 || $$2 + 0 >= 22')
# Debian has no GCC 16, but it has this Clang.
CLANG := clang-22
ifeq ($(origin CC),default)
CC := $(if $(call is_current,cc),cc,$(CLANG))
endif
PKG_CONFIG ?= pkg-config
GROUP := cagejudge
# With START=no, an install leaves systemd alone.
START ?= yes
# What runs the programs of a cross build, such as qemu-aarch64.
EMULATOR ?=

# The cage refuses links on the way to its policy.
resolve = $(shell realpath -m -- '$1')
BIN_DIR := $(call resolve,$(PREFIX)/bin)
LIB_DIR := $(call resolve,$(PREFIX)/lib)
SHARE_DIR := $(call resolve,$(PREFIX)/share)
ETC_DIR := $(call resolve,$(SYSCONFDIR))
LIBEXEC_DIR := $(call resolve,$(PREFIX)/libexec/cagejudge)
DATA_DIR := $(call resolve,$(PREFIX)/share/cagejudge)
POLICY_DIR := $(call resolve,$(SYSCONFDIR)/cagejudge)
ifneq ($(words $(PREFIX) $(SYSCONFDIR) $(B)),3)
$(error PREFIX, SYSCONFDIR and B must each be one path without spaces)
endif

PACKAGES := glib-2.0 libcjson inih yaml-0.1 nettle libpcre2-8
ROOMS := author classroom match report judge formats check box model
WARNINGS := -Wall -Wextra -Werror -Wshadow -Wformat=2 -Wstrict-prototypes -Wmissing-prototypes
HARDENING := -fPIE -fstack-protector-strong -fstack-clash-protection \
	$(if $(findstring _FORTIFY_SOURCE,$(CPPFLAGS) $(CFLAGS)),,-U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=3)
LINK_HARDENING := -pie -Wl,-z,relro,-z,now,-z,noexecstack

package_cflags = $(if $1,$(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $1 2>/dev/null)))
package_libs = $(if $1,$(shell $(PKG_CONFIG) --libs $1))
objects = $(patsubst %.c,$(B)/%.o,$1)
LANGUAGE := -std=gnu23 -D_GNU_SOURCE -I$(B) -iquote cage
INCLUDES := -iquote orchestrator $(call package_cflags,$(PACKAGES))
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(HARDENING) $(CPPFLAGS) $(CFLAGS)
LINK = $(CC) $(CFLAGS) $(LINK_HARDENING) -Wl,--as-needed $(LDFLAGS)
LIBRARIES := $(B)/libcli.a $(B)/librooms.a
LIBS = $(LIBRARIES) $(call package_libs,$(PACKAGES)) -lm

MAKEFLAGS += --no-builtin-rules --no-print-directory
Q := $(if $(V),,@)
# The first line of a recipe that makes a file.
announce = @mkdir -p $(@D)$(if $(V)$(findstring s,$(firstword -$(MAKEFLAGS))),,; printf '  %-6s %s\n' $1 $@)
# Writes what a command prints to the target, which keeps its date if that is what it holds already.
refresh = @mkdir -p $(@D); new=$$($1); [ -f $@ ] && [ "$$new" = "$$(cat $@)" ] || printf '%s\n' "$$new" >$@
quote = '$(subst ','\'',$1)'

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.PHONY: all help install uninstall clean FORCE

MODULES := $(sort $(shell find cage orchestrator policy lang stress man tests -name module.mk 2>/dev/null))
-include $(MODULES)

# ---- What is built

PROGRAMS += $(if $(wildcard orchestrator/filters/*.c),compile-filter)
compile-filter_SOURCES := $(wildcard orchestrator/filters/*.c)
compile-filter_PACKAGES := libseccomp

sources = $(filter-out $(foreach program,$(PROGRAMS),$($(program)_SOURCES)),$(sort $(wildcard $1)))
CAGE_SOURCES := $(call sources,cage/*.c)
ROOM_SOURCES := $(call sources,$(ROOMS:%=orchestrator/%/*.c))
MAIN_SOURCES := $(call sources,$(addprefix orchestrator/cli/,main.c cmd_*.c shim_*.c))
CLI_SOURCES := $(filter-out $(MAIN_SOURCES),$(call sources,orchestrator/cli/*.c))
MAIN := $(if $(wildcard orchestrator/cli/main.c),$(B)/bin/cagejudge)
CAGE := $(if $(CAGE_SOURCES),$(B)/libexec/cage)
FILTERS := $(patsubst policy/seccomp/%.policy,$(B)/libexec/filters/%.bpf,$(wildcard policy/seccomp/*.policy))
PAGES := $(patsubst %.scd,$(B)/%,$(wildcard man/*.scd))
GENERATED := $(B)/config.h $(B)/commands.h

all: $(LIBRARIES) $(MAIN) $(CAGE) $(PROGRAMS:%=$(B)/libexec/%) $(FILTERS) $(PAGES) $(BUILT) ## build everything

$(B)/config.h: FORCE
	$(call refresh,printf '#define %s "%s"\n' VERSION $(VERSION) BIN_DIR $(BIN_DIR) LIBEXEC_DIR $(LIBEXEC_DIR) \
		DATA_DIR $(DATA_DIR) POLICY_DIR $(POLICY_DIR))

$(B)/commands.h: FORCE
	$(call refresh,printf '%s\n' $(basename $(notdir $(MAIN_SOURCES))) | \
		sed -n 's/^cmd_.*/COMMAND(&)/p; s/^shim_.*/SHIM(&)/p')

# These two make a changed flag, and a deleted source, count as a change.
$(B)/flags: FORCE
	$(if $(call is_current,$(CC)),,$(error cagejudge needs GCC 16 or Clang 22: install one, or name it in CC))
	$(call refresh,echo $(call quote,$(COMPILE) $(LINK)))

$(B)/sources: FORCE
	$(call refresh,echo $(CAGE_SOURCES) $(ROOM_SOURCES) $(CLI_SOURCES) $(MAIN_SOURCES))

$(B)/cage/%.o: INCLUDES :=
$(B)/%.o: %.c $(B)/flags | $(GENERATED)
	$(call announce,CC)
	$(Q)$(COMPILE) $(INCLUDES) $(call package_cflags,$(MORE_PACKAGES)) -MMD -MP -c $< -o $@

$(B)/librooms.a: $(call objects,$(ROOM_SOURCES))
$(B)/libcli.a: $(call objects,$(CLI_SOURCES))
# Appending (q) keeps two rooms' files of one name.
$(LIBRARIES): $(B)/sources
	$(call announce,AR)
	$(Q)rm -f $@ && $(AR) qcsD $@ $(filter %.o,$^)

$(B)/bin/cagejudge: $(call objects,$(MAIN_SOURCES)) $(LIBRARIES)
	$(call announce,LD)
	$(Q)$(LINK) $(filter %.o,$^) $(LIBS) -o $@

# Static: no dynamic loader runs with privilege, and a small address space forks faster.
$(B)/libexec/cage: $(call objects,$(CAGE_SOURCES)) $(B)/sources
	$(call announce,LD)
	$(Q)$(patsubst -pie,-static-pie,$(LINK)) $(filter %.o,$^) -lcap -linih -o $@

define program_rules
$(call objects,$($1_SOURCES)): MORE_PACKAGES := $($1_PACKAGES)
$(B)/libexec/$1: private LINK_HARDENING := $(filter-out $(if $(filter -static%,$($1_LDFLAGS)),-pie),$(LINK_HARDENING))
$(B)/libexec/$1: $(call objects,$($1_SOURCES)) $(if $($1_ALONE),,$(LIBRARIES))
	$$(call announce,LD)
	$$(Q)$$(LINK) $$(filter %.o,$$^) $(if $($1_ALONE),,$$(LIBS)) $$(call package_libs,$($1_PACKAGES)) $$($1_LDFLAGS) -o $$@
endef
$(foreach program,$(PROGRAMS),$(eval $(call program_rules,$(program))))

$(B)/libexec/filters/%.bpf: policy/seccomp/%.policy $(wildcard policy/seccomp/*.inc) $(B)/libexec/compile-filter
	$(call announce,FILTER)
	$(Q)$(EMULATOR) $(B)/libexec/compile-filter $< $@

$(B)/man/%: man/%.scd man/tidy.awk
	$(call announce,SCDOC)
	$(Q)scdoc <$< >$@.raw && awk -f man/tidy.awk $@.raw >$@

-include $(shell find $(addprefix $(B)/,cage orchestrator stress lang tests) -name '*.d' 2>/dev/null)

# ---- What is installed

into = $(foreach file,$(filter-out %/module.mk,$(wildcard $1)),$(file):$2/$(notdir $(file)))
COMPLETIONS := orchestrator/completions
INSTALLS += $(MAIN:%=%:$(BIN_DIR)/cagejudge) \
	$(foreach program,$(PROGRAMS),$(B)/libexec/$(program):$(LIBEXEC_DIR)/$(program)) \
	$(foreach filter,$(FILTERS),$(filter):$(LIBEXEC_DIR)/filters/$(notdir $(filter))) \
	$(foreach page,$(PAGES),$(page):$(SHARE_DIR)/man/man$(subst .,,$(suffix $(page)))/$(notdir $(page))) \
	$(call into,lang orchestrator/mojtools tests/examples,$(DATA_DIR)) \
	$(call into,policy/systemd/*,$(LIB_DIR)/systemd/system) \
	$(call into,policy/sysusers.d/*,$(LIB_DIR)/sysusers.d) \
	$(call into,policy/tmpfiles.d/*,$(LIB_DIR)/tmpfiles.d) \
	$(addsuffix :$(SHARE_DIR)/bash-completion/completions/cagejudge,$(wildcard $(COMPLETIONS)/*.bash)) \
	$(addsuffix :$(SHARE_DIR)/zsh/site-functions/_cagejudge,$(wildcard $(COMPLETIONS)/*.zsh $(COMPLETIONS)/_cagejudge)) \
	$(addsuffix :$(SHARE_DIR)/fish/vendor_completions.d/cagejudge.fish,$(wildcard $(COMPLETIONS)/*.fish))
POLICIES += $(foreach file,$(wildcard policy/cage.ini policy/seccomp/*.policy policy/seccomp/*.inc),$(file):$(file:policy/%=%))
# The policy as shipped, by which an edited one is told from an old one.
SHIPPED := $(DATA_DIR)/policy
UNIT := cagejudge-runs.service
HAS_SYSTEMD := [ -z "$$DESTDIR" ] && [ $(START) = yes ] && [ -d /run/systemd/system ] && [ -f /sys/fs/cgroup/cgroup.controllers ]
export DESTDIR

define INSTALL_SCRIPT
umask 022
put() {
	mkdir -p "$${2%/*}"
	cp -RPT --remove-destination "$$1" "$$2"
	find "$$2" \( -name module.mk -o -name __pycache__ \) -prune -exec rm -r {} +
	chmod -R u=rwX,go=rX "$$2"
	grep -rlIZE '@(BIN|LIBEXEC|DATA|SYSCONF)DIR@' "$$2" | xargs -0r sed -i \
		's|@BINDIR@|$(BIN_DIR)|g; s|@LIBEXECDIR@|$(LIBEXEC_DIR)|g; s|@DATADIR@|$(DATA_DIR)|g; s|@SYSCONFDIR@|$(ETC_DIR)|g'
}
if [ -z "$$DESTDIR" ]; then
	[ "$$(id -u)" = 0 ] || { echo 'make install needs root, because the cage is setuid: run it with sudo' >&2; exit 1; }
	getent group $(GROUP) >/dev/null || groupadd --system $(GROUP)
fi
for pair in $(INSTALLS); do put "$${pair%%:*}" "$$DESTDIR$${pair#*:}"; done
for pair in $(POLICIES); do
	live=$$DESTDIR$(POLICY_DIR)/$${pair#*:} shipped=$$DESTDIR$(SHIPPED)/$${pair#*:}
	if [ ! -e "$$live" ] || cmp -s "$$live" "$$shipped"; then
		put "$${pair%%:*}" "$$live"
	else
		echo "Kept your $$live; the default is $$shipped"
	fi
	put "$${pair%%:*}" "$$shipped"
done
# The filters follow the admin's text, which may be stricter than ours.
for filter in $(if $(DESTDIR),,$(basename $(notdir $(FILTERS)))); do
	$(LIBEXEC_DIR)/compile-filter $(POLICY_DIR)/seccomp/$$filter.policy $(LIBEXEC_DIR)/filters/$$filter.bpf
done
owner='-o root -g $(GROUP)'
# A packager who stages without root, or without the group, sets the owner in the package.
[ "$$(id -u)" = 0 ] && getent group $(GROUP) >/dev/null || owner=
$(if $(CAGE),install -D $$owner -m 4750 $(CAGE) "$$DESTDIR$(LIBEXEC_DIR)/cage")
if $(HAS_SYSTEMD); then
	systemctl daemon-reload
	systemctl enable --now $(LIB_DIR)/systemd/system/$(UNIT)
fi
echo "Installed cagejudge $(VERSION) in $$DESTDIR$(PREFIX)"
endef

define UNINSTALL_SCRIPT
if $(HAS_SYSTEMD) && [ -f $(LIB_DIR)/systemd/system/$(UNIT) ]; then systemctl disable --now $(UNIT); fi
for pair in $(POLICIES); do
	live=$$DESTDIR$(POLICY_DIR)/$${pair#*:} shipped=$$DESTDIR$(SHIPPED)/$${pair#*:}
	if cmp -s "$$live" "$$shipped"; then rm "$$live"; elif [ -e "$$live" ]; then echo "Kept your $$live"; fi
	rm -f "$$shipped"
done
# File by file, so that a language the admin added stays.
for pair in $(INSTALLS) $(CAGE):$(LIBEXEC_DIR)/cage; do
	from=$${pair%%:*} to=$$DESTDIR$${pair#*:}
	if [ ! -d "$$from" ]; then
		rm -f "$$to"
	elif [ -d "$$to" ]; then
		find "$$from" ! -type d -printf '%P\0' | (cd "$$to" && xargs -0r rm -f --)
	fi
done
for folder in $(LIBEXEC_DIR) $(DATA_DIR) $(POLICY_DIR); do
	[ ! -d "$$DESTDIR$$folder" ] || find "$$DESTDIR$$folder" -type d -empty -delete
done
endef

install: private export SCRIPT = $(INSTALL_SCRIPT)
install: all ## install under PREFIX (needs root); honours SYSCONFDIR and DESTDIR
	$(Q)sh -ec "$$SCRIPT"

uninstall: private export SCRIPT = $(UNINSTALL_SCRIPT)
uninstall: ## remove what install put there, but for an edited policy and the group
	$(Q)sh -ec "$$SCRIPT"

clean: ## remove what was built
	$(Q)rm -rf $(B)

help: ## list the targets
	@sed -n 's/^\([a-z-]*\):.* ## /\1\t/p' Makefile $(MODULES) | expand -t 12
	@printf '\nPREFIX=$(PREFIX)  SYSCONFDIR=$(SYSCONFDIR)  B=$(B) (where to build)  V=1 (show commands)\n'

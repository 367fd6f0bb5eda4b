PREFIX ?= /usr/local
SYSCONFDIR ?= $(PREFIX)/etc
B ?= build
VERSION := 0.1.0
CFLAGS ?= -O2 -g
PACKAGES := glib-2.0 libcjson inih yaml-0.1 nettle
WARNINGS := -Wall -Wextra -Werror -Wshadow -Wformat=2 -Wstrict-prototypes -Wmissing-prototypes
FLAGS = -std=gnu17 -D_GNU_SOURCE $(WARNINGS) -MMD -MP -I$(B) $(CPPFLAGS) $(CFLAGS)

CAGE := $(patsubst %.c,$(B)/%.o,$(wildcard cage/*.c))
CLI := $(patsubst %.c,$(B)/%.o,$(wildcard orchestrator/cli/*.c))
ENGINE := $(patsubst %.c,$(B)/%.o,$(foreach room,report judge formats check box model,$(wildcard orchestrator/$(room)/*.c)))

all: $(B)/bin/cagejudge $(B)/libexec/cage

$(B)/config.h: FORCE
	@mkdir -p $(B)
	@printf '#define %s "%s"\n' VERSION $(VERSION) LIBEXEC_DIR $(PREFIX)/libexec/cagejudge \
		DATA_DIR $(PREFIX)/share/cagejudge POLICY_DIR $(SYSCONFDIR)/cagejudge >$@.new
	@cmp -s $@.new $@ || cp $@.new $@

$(B)/cage/%.o: cage/%.c $(B)/config.h
	@mkdir -p $(@D)
	$(CC) $(FLAGS) -c $< -o $@

$(B)/orchestrator/%.o: orchestrator/%.c $(B)/config.h
	@mkdir -p $(@D)
	$(CC) $(FLAGS) -iquote orchestrator -iquote cage $(shell pkg-config --cflags $(PACKAGES)) -c $< -o $@

$(B)/libexec/cage: $(CAGE)
	@mkdir -p $(@D)
	$(CC) $(LDFLAGS) $^ -lcap -linih -o $@

$(B)/bin/cagejudge: $(CLI) $(ENGINE)
	@mkdir -p $(@D)
	$(CC) $(LDFLAGS) $^ $(shell pkg-config --libs $(PACKAGES)) -lm -o $@

-include $(shell find $(B) -name '*.d' 2>/dev/null)
.PHONY: all FORCE

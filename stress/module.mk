PROGRAMS += stress probe
stress_SOURCES := $(wildcard stress/*.c)
probe_SOURCES := $(wildcard stress/probe/*.c)
probe_LDFLAGS := -static -pthread
probe_ALONE := yes

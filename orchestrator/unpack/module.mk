PROGRAMS += unpack
unpack_SOURCES = $(wildcard orchestrator/unpack/*.c)
unpack_PACKAGES = glib-2.0 libarchive zlib
unpack_ALONE = yes
fuzz_entry_name_SOURCES = orchestrator/unpack/entry_name.c

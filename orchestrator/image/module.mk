PROGRAMS += image
image_SOURCES = orchestrator/cli/image_main.c $(wildcard orchestrator/image/*.c)
image_PACKAGES = libarchive

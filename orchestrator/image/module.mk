PROGRAMS += image
image_SOURCES = $(wildcard orchestrator/image/*.c)
image_PACKAGES = libarchive

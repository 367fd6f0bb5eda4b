PROGRAMS += image
image_SOURCES = orchestrator/cli/main_image.c $(wildcard orchestrator/image/*.c)
image_PACKAGES = libarchive

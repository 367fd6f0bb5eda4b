INSTALLS += orchestrator/author/templates:$(DATA_DIR)/templates
PROGRAMS += pack
pack_SOURCES = orchestrator/author/export_pack.c
pack_PACKAGES = libarchive
pack_ALONE = yes

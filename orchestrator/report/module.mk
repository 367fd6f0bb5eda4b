INSTALLS += orchestrator/report/graphs.lua:$(DATA_DIR)/graphs.lua

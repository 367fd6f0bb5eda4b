# Each of these links libraries that the main program would otherwise load for every submission.
service_sources = $(1:%=orchestrator/service/%.c)

PROGRAMS += serve token worker submit

serve_SOURCES = orchestrator/cli/main_serve.c $(call service_sources,address board broker calls catalog clients \
	database dispatch edition form http job local metrics package queue reply routes routes_problems \
	routes_submissions schema submissions tokens values)
serve_PACKAGES = libmicrohttpd sqlite3 libnats libarchive

token_SOURCES = orchestrator/cli/main_token.c $(call service_sources,database schema tokens values)
token_PACKAGES = sqlite3

worker_SOURCES = orchestrator/cli/main_worker.c $(call service_sources,address board broker edition fetch job task \
	values worker)
worker_PACKAGES = libnats

submit_SOURCES = orchestrator/cli/main_submit.c $(call service_sources,address board client retell values)
submit_PACKAGES = libcurl

INSTALLS += orchestrator/service/page:$(DATA_DIR)/service

fuzz_service_form_SOURCES = $(call service_sources,form retell values)

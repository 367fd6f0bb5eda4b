/* All that a running server's parts share. It lasts as long as the process. */
#pragma once

#include "service/board.h"
#include "service/catalog.h"
#include "service/database.h"

typedef struct {
	int rate, rate_window_s; /* submissions of one user; a rate of 0 is no limit */
	int max_queue;
	int max_body_kb;
	int max_deliveries;
	int lease_s;   /* how long a worker may be silent */
	int timeout_s; /* for a client to send its request */
} Settings;

typedef struct {
	Settings settings;
	Database *database;
	Catalog *catalog;
	Board *board;
	const char *package_folder; /* NULL unless workers judge */
	gint broker_down;
} Service;

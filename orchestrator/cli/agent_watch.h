#pragma once

/*
 * MOJ's agent ends a job by killing its process group, but runs us under timeout(1), which has moved to a group of
 * its own. This ends the process, as by SIGTERM, when the job that started that timeout is gone.
 */
void agent_watch_start(void);

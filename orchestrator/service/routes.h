/* What the server answers; page/openapi.json describes the same. */
#pragma once

#include "service/http.h"

extern const Route routes[];

void post_judge(Request *request);
void get_submission(Request *request);
void get_source(Request *request);
void get_submissions(Request *request);
void post_rejudge_submission(Request *request);
void post_rejudge_problem(Request *request);

void get_problems(Request *request);
void get_problem(Request *request);

/* The languages in which this server takes the problem: those of its own, then those of the host. */
GPtrArray *offered_languages(const Service *service, const Problem *problem);

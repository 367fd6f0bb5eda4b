#include "match/outcome.h"

#include <math.h>

void outcome_free(Outcome *outcome)
{
	for (Finish *seat = outcome->seats; seat < outcome->seats + outcome->count; seat++) {
		g_free(seat->bot);
		g_free(seat->forfeit);
		g_free(seat->detail);
	}
	g_free(outcome->fault);
	g_free(outcome);
}

static gboolean beats(const Finish *one, const Finish *other)
{
	return one->forfeit == NULL && (other->forfeit != NULL || one->score > other->score);
}

void outcome_rank(Outcome *outcome)
{
	for (Finish *seat = outcome->seats; seat < outcome->seats + outcome->count; seat++) {
		seat->rank = 1;
		for (guint i = 0; i < outcome->count; i++)
			seat->rank += beats(&outcome->seats[i], seat);
	}
}

double outcome_points(const Outcome *outcome, guint seat)
{
	const Finish *own = &outcome->seats[seat];
	double points = 0;

	for (guint i = 0; own->forfeit == NULL && i < outcome->count; i++)
		if (i != seat && outcome->seats[i].rank >= own->rank)
			points += outcome->seats[i].rank > own->rank ? 1 : 0.5;
	return points;
}

cJSON *outcome_json(const Outcome *outcome)
{
	cJSON *json = cJSON_CreateObject(), *seats;
	gboolean is_void = outcome->fault != NULL;

	json_add_text(json, "status", is_void ? "void" : "finished");
	json_add_text(json, "error", outcome->fault);
	json_add_number(json, "seed", outcome->seed);
	seats = json_add(json, "seats", cJSON_CreateArray());
	for (guint i = 0; i < outcome->count; i++) {
		const Finish *finish = &outcome->seats[i];
		cJSON *seat = json_append_object(seats);

		json_add_number(seat, "seat", i + 1);
		json_add_text(seat, "bot", finish->bot);
		json_add(seat, "score", is_void ? cJSON_CreateNull() : cJSON_CreateNumber(finish->score));
		json_add(seat, "rank", is_void ? cJSON_CreateNull() : cJSON_CreateNumber(finish->rank));
		json_add_text(seat, "forfeit", finish->forfeit);
		json_add_text(seat, "detail", finish->detail);
		json_add_number(seat, "time_ms", (double)finish->time_us / 1e3);
		json_add_number(seat, "cpu_ms", (double)finish->cpu_us / 1e3);
		json_add_number(seat, "memory_kb", (double)finish->memory_kb);
	}
	return json;
}

Outcome *outcome_parse(const char *text, gsize size)
{
	g_autoptr(cJSON) json = json_parse(text, size, NULL);
	g_autoptr(Outcome) outcome = g_new0(Outcome, 1);
	const cJSON *seats = cJSON_GetObjectItem(json, "seats");

	if (!cJSON_IsArray(seats) || cJSON_GetArraySize(seats) > SEATS_MAX)
		return NULL;
	for (const cJSON *seat = seats->child; seat != NULL; seat = seat->next) {
		Finish *finish = &outcome->seats[outcome->count++];

		finish->score = cJSON_GetNumberValue(cJSON_GetObjectItem(seat, "score"));
		finish->forfeit = g_strdup(cJSON_GetStringValue(cJSON_GetObjectItem(seat, "forfeit")));
		if (!isfinite(finish->score))
			return NULL;
	}
	outcome_rank(outcome);
	return g_steal_pointer(&outcome);
}

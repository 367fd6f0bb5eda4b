#include "match/standings.h"

#include "report/escape.h"

void standing_add(Standing *standing, const Outcome *outcome, guint seat)
{
	standing->points += outcome_points(outcome, seat);
	standing->score += outcome->seats[seat].score;
	standing->matches++;
	standing->forfeits += outcome->seats[seat].forfeit != NULL;
}

static int compare_merit(const Standing *one, const Standing *other)
{
	if (one->points != other->points)
		return one->points > other->points ? -1 : 1;
	return (one->score < other->score) - (one->score > other->score);
}

static int compare(gconstpointer one, gconstpointer other)
{
	int order = compare_merit(one, other);

	return order != 0 ? order : strcmp(((const Standing *)one)->bot, ((const Standing *)other)->bot);
}

void standings_sort(GArray *standings)
{
	g_array_sort(standings, compare);
	for (guint i = 0; i < standings->len; i++) {
		Standing *standing = &g_array_index(standings, Standing, i);

		standing->rank = i > 0 && compare_merit(standing - 1, standing) == 0 ? standing[-1].rank : i + 1;
	}
}

cJSON *standings_json(const GArray *standings)
{
	cJSON *list = cJSON_CreateArray();

	for (guint i = 0; i < standings->len; i++) {
		const Standing *standing = &g_array_index(standings, Standing, i);
		cJSON *row = json_append_object(list);

		json_add_number(row, "rank", standing->rank);
		json_add_text(row, "bot", standing->bot);
		json_add_number(row, "points", standing->points);
		json_add_number(row, "score", standing->score);
		json_add_number(row, "matches", standing->matches);
		json_add_number(row, "forfeits", standing->forfeits);
	}
	return list;
}

char *standings_csv(const GArray *standings)
{
	GString *text = g_string_new("rank,bot,points,score,matches,forfeits\n");

	for (guint i = 0; i < standings->len; i++) {
		const Standing *standing = &g_array_index(standings, Standing, i);

		g_string_append_printf(text, "%u,", standing->rank);
		escape_csv(text, standing->bot);
		g_string_append_printf(text, ",%.15g,%.15g,%u,%u\n", standing->points, standing->score,
		                       standing->matches, standing->forfeits);
	}
	return g_string_free(text, FALSE);
}

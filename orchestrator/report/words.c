#include "report/words.h"

#include <math.h>

static Words words_of(double number, int decimals, const char *unit)
{
	Words words;

	g_snprintf(words.text, sizeof words.text, "%.*f %s", decimals, number, unit);
	return words;
}

Words words_seconds(double s)
{
	if (s >= 0.9995)
		return words_of(s, 2, "s");
	return words_of(s * 1e3, s < 0.09995 ? 1 : 0, "ms");
}

Words words_time(gint64 us)
{
	return words_seconds((double)us / 1e6);
}

Words words_size(gint64 bytes)
{
	static const char *const units[] = { "B", "KiB", "MiB", "GiB" };
	double size = (double)bytes;
	size_t unit = 0;

	for (; size >= 1024 && unit + 1 < G_N_ELEMENTS(units); unit++)
		size /= 1024;
	return words_of(size, unit >= 2 && size < 100 ? 1 : 0, units[unit]);
}

double score_rounded(double score)
{
	/* Adding zero turns -0 into 0. */
	return round(score * 100) / 100 + 0.0;
}

Words words_score(double score)
{
	Words words;

	g_snprintf(words.text, sizeof words.text, "%.15g", score_rounded(score));
	return words;
}

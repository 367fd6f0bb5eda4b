#include "model/verdict.h"

static const struct {
	const char *label, *code;
} names[VERDICT_COUNT] = {
	[VERDICT_SKIPPED] = { "Skipped", "SKIP" },
	[VERDICT_ACCEPTED] = { "Accepted", "AC" },
	[VERDICT_PARTIAL] = { "Partially Correct", "PC" },
	[VERDICT_WRONG_ANSWER] = { "Wrong Answer", "WA" },
	[VERDICT_TIME_LIMIT] = { "Time Limit Exceeded", "TLE" },
	[VERDICT_MEMORY_LIMIT] = { "Memory Limit Exceeded", "MLE" },
	[VERDICT_OUTPUT_LIMIT] = { "Output Limit Exceeded", "OLE" },
	[VERDICT_RUNTIME_ERROR] = { "Runtime Error", "RE" },
	[VERDICT_COMPILE_ERROR] = { "Compilation Error", "CE" },
	[VERDICT_JUDGE_ERROR] = { "Judge Error", "JE" },
};

const char *verdict_label(Verdict verdict)
{
	return names[verdict].label;
}

const char *verdict_code(Verdict verdict)
{
	return names[verdict].code;
}

Verdict verdict_of_label(const char *label)
{
	Verdict verdict = VERDICT_SKIPPED;

	while (verdict < VERDICT_COUNT && g_strcmp0(label, verdict_label(verdict)) != 0)
		verdict++;
	return verdict;
}

gboolean verdict_is_in(Verdict verdict, VerdictSet set)
{
	return (VERDICT_BIT(verdict) & set) != 0;
}

gboolean verdict_fails(Verdict verdict)
{
	return verdict_is_in(verdict, VERDICTS_FAILING);
}

#include "cli/doctor.h"
#include "formats/languages.h"
#include "judge/toolchain.h"

static gboolean cage_works(const Doctor *doctor)
{
	for (guint i = 0; i < doctor->findings->len; i++) {
		const Finding *finding = doctor->findings->pdata[i];

		if (g_str_equal(finding->id, "cage"))
			return finding->status == STATUS_PASS;
	}
	return FALSE;
}

static void check_language(Doctor *doctor, const Language *language, Status if_missing)
{
	g_autofree char *id = g_strconcat("lang-", language->id, NULL);
	g_autofree char *version = NULL;
	g_autoptr(GError) error = NULL;

	doctor_begin(doctor, id, language->name);
	if (!toolchain_check(language, doctor->root, &error))
		doctor_fault(doctor, if_missing, error->message, "not installed, so %s",
		             if_missing == STATUS_FAIL ? "checkers and referees cannot be built"
		                                       : "a submission in it is a judge error");
	else if (!cage_works(doctor))
		doctor_fault(doctor, STATUS_INCONCLUSIVE, "mend the cage first", "installed, but not tried");
	else if ((version = toolchain_version(language, doctor->root, &error)) == NULL)
		doctor_fault(doctor, if_missing,
		             "install it beneath /usr, or add its folder as a `bind` in cage.ini", "%s",
		             error->message);
	else
		doctor_pass(doctor, "%s", *version != '\0' ? version : "installed");
}

void doctor_check_toolchains(Doctor *doctor, const char *required)
{
	g_autoptr(GError) error = NULL;
	const GPtrArray *languages = languages_all(&error);

	if (languages == NULL) {
		doctor_begin(doctor, "languages", "The languages' definitions can be read");
		doctor_fault(doctor, STATUS_FAIL, "mend that file; see cagejudge-lang(5)", "%s", error->message);
		return;
	}
	for (guint i = 0; i < languages->len; i++) {
		const Language *language = languages->pdata[i];

		check_language(doctor, language,
		               g_strcmp0(language->id, required) == 0 ? STATUS_FAIL : STATUS_WARN);
	}
}

void doctor_check_programs(Doctor *doctor, const char *const (*programs)[2], Status if_missing, const char *purpose)
{
	for (; (*programs)[0] != NULL; programs++) {
		g_autofree char *path = g_find_program_in_path((*programs)[0]);
		g_autofree char *title = g_strconcat("Needed ", purpose, NULL);
		g_autofree char *remedy = g_strconcat("sudo apt install ", (*programs)[1], NULL);

		doctor_begin(doctor, (*programs)[0], title);
		if (path != NULL)
			doctor_pass(doctor, "%s", path);
		else
			doctor_fault(doctor, if_missing, remedy, "not in PATH");
	}
}

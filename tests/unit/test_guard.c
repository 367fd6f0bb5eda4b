#include "formats/guard_file.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

/* Each finding as "rule@line:column ". */
static char *findings_of(const Guard *guard, const char *source)
{
	g_autoptr(GArray) findings = guard_scan(guard, (Span){ source, strlen(source) });
	GString *text = g_string_new(NULL);

	for (guint i = 0; i < findings->len; i++) {
		const Finding *finding = &g_array_index(findings, Finding, i);

		g_string_append_printf(text, "%s@%zu:%zu ", finding->rule, finding->line, finding->column);
	}
	return g_strchomp(g_string_free(text, FALSE));
}

static void test_findings(void **state [[maybe_unused]])
{
	static const struct {
		const char *rule, *home, *source, *findings;
	} cases[] = {
		{ "a call", "lang/c", "int main() {\r\n\tsystem /**/ (\"x\");", "system@2:2" },
		{ "comments and strings", "lang/c", "// system(\n/* fork( */ \"\\\" popen(\" '\"'", "" },
		{ "whole names only", "lang/c", "filesystem(1); system2(); int system; a.fork(); a->fork()", "" },
		{ "a keyword", "lang/c", "é __asm__ volatile", "__asm__@1:3" },
		{ "a splice joins a name", "lang/c", "\\\n sys\\\r\ntem()", "system@2:2" },
		{ "a splice extends a comment", "lang/c", "// \\\nfork()\nfork()", "fork@3:1" },
		{ "an open quote ends with its line", "lang/c", "#warning don't\nfork()", "fork@2:1" },
		{ "a namespace hides nothing", "lang/cpp", "std::system(0)", "system@1:6" },
		{ "a raw string", "lang/cpp", "R\"x(\n)\" fork() )x\" popen()", "popen@2:15" },
		{ "a digit separator", "lang/cpp", "f(1'000, fork())", "fork@1:10" },
		{ "a method", "lang/py", "def eval(self): return tree.eval()", "" },
		{ "a dotted call", "lang/py", "os . system('x') # eval(", "os.system@1:1" },
		{ "triple quotes", "lang/py", "'''\neval(1)'\n''' + exec(2)", "exec@3:7" },
		{ "a format field", "lang/py", "f'eval( {{exec(}} {x:#x} {eval(y)}'", "eval@1:27" },
		{ "imports", "lang/py", "import sys, socket as s\nif x: from ctypes.util import a",
		  "socket@1:13 ctypes@2:12" },
		{ "no imports", "lang/py", "from m import socket\nimport a\nb, socket = 1, 2\nyield from socket",
		  "" },
		{ "a chain", "lang/java", "Runtime.getRuntime()\n.exec(x)", "Runtime.getRuntime().exec@1:1" },
		{ "a package", "lang/java", "\"\"\"\nProcessBuilder\"\"\" import java.net.*;", "java.net@2:26" },
		{ "text around tags", "lang/php", "exec(1) <?php // ?> exec(2) <?= SYSTEM(3)", "system@1:33" },
		{ "a heredoc", "lang/php", "<?php <<<'A'\nAB exec(\n A;\n$exec(); $a->exec(); `exec(`", "`@4:22" },
		{ "a template", "lang/js", "`eval( ${ {a:`${eval(1)}`} } eval(`", "eval@1:17" },
		{ "a regex", "lang/js", "x = /[/`]eval(/; y = a / eval(1) / 2", "eval@1:26" },
		{ "modules", "lang/js", "f('net'); require('net'); import x from \"node:child_process\"",
		  "net@1:20 node:child_process@1:42" },
		{ "a language without rules", "lang/sh", "eval(x)", "" },
	};

	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autoptr(Guard) guard = guard_load(&(Language){ .home = (char *)cases[i].home }, NULL);
		g_autofree char *findings = findings_of(guard, cases[i].source);

		if (strcmp(findings, cases[i].findings) != 0)
			fail_msg("%s: %s", cases[i].rule, findings);
	}
}

static void test_bans_of_ones_own(void **state [[maybe_unused]])
{
	g_autoptr(Guard) guard = guard_load_dialect(&(Language){ .home = "lang/c" }, NULL);
	g_autofree char *findings = NULL;

	assert_true(guard_ban(guard, BAN_NAME, "for") && guard_ban(guard, BAN_NAME, "#include <math.h>"));
	assert_false(guard_ban(guard, BAN_NAME, "// nothing"));
	findings = findings_of(guard, "# include<math.h>\nfork(); /* for */ format; for");
	assert_string_equal(findings, "#include <math.h>@1:1 for@2:27");
}

int main(void)
{
	const struct CMUnitTest tests[] = { cmocka_unit_test(test_findings),
		                            cmocka_unit_test(test_bans_of_ones_own) };

	return cmocka_run_group_tests(tests, NULL, NULL);
}

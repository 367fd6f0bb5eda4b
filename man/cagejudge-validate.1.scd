cagejudge-validate(1)

# NAME

cagejudge-validate - check that a problem is fit to publish

# SYNOPSIS

*cagejudge validate* [_option_...] _problem_

*validate-problem.sh* _package_ [_id_]

# DESCRIPTION

Prints a line for each check, with the remedy where it fails. It changes nothing
in the problem. Right solutions are judged under the problem's limits, or under
calibration's trial limit if it has none yet.

# OPTIONS

*-n*, *--no-run*
	Run no solution and no validator.

*-j*, *--lanes* _n_; *--root* _dir_
	As in *cagejudge-calibrate*(1).

*--json*
	Print an object with *ok* and *checks*, each with *id*, *status* (*PASS*,
	*FAIL* or *WARN*) and *detail*.

# CHECKS

For every format:

*problem_loads*, *data_readable*
	The problem loads, and its test data can be read. Listed only on failure.

*html_builds*
	pandoc can read the statement.

*tests_paired*
	Every input has its expected output, and in a MOJ package the reverse.

*has_good_sol*, *good_sol_accepts*
	There is a right solution, and each one is accepted. Outside MOJ, a problem
	with a time limit of its own may have none.

*input_validator*
	Each input validator accepts every input: those of an ICPC package, or a MOJ
	package's _scripts/validator.cpp_. The shim leaves this out.

For an ICPC package:

*has_statement*
	It has a statement.

*input_validator*, *output_validator*
	They reject and accept the specimens of *cagejudge-icpc*(5). They are also
	fed junk: an empty file, random bytes and huge numbers. Accepting junk is a
	warning, and an output validator that crashes on it fails.

For a MOJ package:

*has_author*, *has_statement*
	It has _author_, and _docs/enunciado.md_, _.org_ or _.tex_.

*secao_entrada*, *secao_saida*
	The statement has the headings Entrada and Saída, or Input and Output.

*scripts_exec*
	Every _.sh_ under _scripts_ is executable.

*checker_src*
	A _compare.sh_ that runs a testlib checker has _scripts/checker.cpp_.

*examples_present*
	Some test has both input and output.

*score_file_sane*
	Every line of _tests/score_ is a group, every test is in a group, and every
	group with points has a test.

# WARNINGS

These fail nothing.

*data_bom*, *data_utf16*, *data_crlf*
	Test data was saved with a byte-order mark, as UTF-16 or with CRLF. Programs
	get those bytes as they are.

*settings*
	The loader passed over a setting or a script.

*latex_in_page*, *statement_files*
	The page shows LaTeX commands, or lacks a picture or an included file.

*example_in_text*, *notes*
	The statement seems to hold an example of its own; a note belongs to none.

*examples_marked*
	No test is marked as an example, so the statement shows none.

*binary_checker*
	_compare.sh_ is a compiled program.

*shared_cage*
	The package starts its own referee, which then shares the submission's cage.

*solution_untried*
	This host lacks a right solution's toolchain.

# THE SHIM

*validate-problem.sh* writes _$VALDIR/ID.json_, by default in
_$RUNDIR/validation_, with *id*, *at*, *checks* (*name*, *ok*, *detail*),
*html_built*, *tl_present*, *render_warnings* and *ok*. Failures are explained
in English; a fault of the host fails the check *host_works*. If the package is
valid, it is indexed; see *cagejudge-index*(1), also for _id_ and *RUNDIR*.
*VALIDATE_RUN_SOLS=0* is *--no-run*. It exits with 0 or 1.

# EXIT STATUS

0 if no check fails; 1 if one does; 2 for bad usage; 3 for a fault of the host.

# LIMITS

Only the start of each test file is searched for CRLF; see *cagejudge-limits*(7).

# SEE ALSO

*cagejudge*(1), *cagejudge-render*(1), *cagejudge-verify*(1),
*cagejudge-package*(5), *cagejudge-icpc*(5)

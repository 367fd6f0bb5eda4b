cagejudge-index(1)

# NAME

cagejudge-index - make a package's entry for MOJ's index

# SYNOPSIS

*cagejudge index* [_option_...] _package_

*gen-problem-json.sh* _package_ [_id_]

*gen-problem-owners.sh*

# DESCRIPTION

Prints the JSON object from which MOJ's site shows a problem.

*id*
	_PARENT#NAME_, from the package's path.

*title*
	*display_title* in _.moj-meta.json_, else the statement's, else the folder's
	name.

*author*, *tags*
	The lines of _author_, joined by commas; the lines of _tags_ that start with
	*#*, in lower case.

*time_limits*
	By language, the largest limit that a judge reported for the present
	checksum, else the package's _tl.HOST_ or _tl_; then *TLOVERRIDE*.

*collections*, *languages*
	From _.moj-meta.json_.

*public*
	True only if _.moj-meta.json_ has *"public": true* and _conf_ does not say
	*PUBLIC=no*.

*statement_html_b64*
	The page of *cagejudge-render*(1), in base64.

# OPTIONS

*--id* _id_
	The id, which may hold no slash.

*-o*, *--out* _dir_
	Publish the entry. It goes to _jsons-private/ID.json_ beside _dir_, and to
	_dir_ too if it is public. A private problem leaves _dir_, even if its entry
	cannot be made. The list _problems.json_ beside _dir_ is deleted, for the
	server to rebuild.

*--limits* _dir_
	Where the server keeps the judges' limits, as _ID.json_.

*--private*
	Treat the problem as private.

*--json*
	Print the entry also with *--out*.

# THE SHIMS

*gen-problem-json.sh* publishes an entry. A package with no marked example shows
none. It exits with 1 without a package, and 2 if there is no entry.

*gen-problem-owners.sh* replaces _$CONTESTSDIR/treino/var/problem-owners.json_
with *generated_at*, *count* and *problems*: each
_$MOJ_PROBLEMS_DIR/REPOSITORY/PROBLEM_ that has an owner in its _.moj-meta.json_
or in _problem-repos.json_. A row has *id*, *repo*, *prob*, *title*, *author*,
*author_norm*, *owner*, *collaborators*, *collections*, *public*, *public_at*,
*html*, *good_langs*, *languages* and, once a judge has calibrated it,
*tl_checksum*. Checksums are kept in _tl-checksum-cache.json_ until a file that
they cover is touched. It exits with 1 on failure.

[[ *Variable*
:[ *Default*
|  CONTESTSDIR
:  ~/moj/contests
|  RUNDIR
:  ~/moj/run
|  MOJ_PROBLEMS_DIR
:  ~/moj/moj-problems
|  TREINO_JSONS (as --out)
:  $CONTESTSDIR/treino/var/jsons
|  MOJ_TL_STORE (as --limits)
:  $RUNDIR/tl
|  MOJ_FORCE_PRIVATE (1 is --private)
:  0

The server's account must be in the group *cagejudge*, since statements are
rendered in a cage.

# EXIT STATUS

0; 2 for bad usage or a bad package; 3 for a fault of the host.

# SEE ALSO

*cagejudge*(1), *cagejudge-render*(1), *cagejudge-validate*(1),
*cagejudge-checksum*(1)

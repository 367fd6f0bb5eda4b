cagejudge-new(1)

# NAME

cagejudge-new - start a problem

# SYNOPSIS

*cagejudge new* [_option_...] _folder_

# DESCRIPTION

Writes a whole problem, the sum of two numbers, for you to make into your own. It
has a statement, an example, two more tests, a right solution and a wrong one, and
it validates and judges as it is. The folder must be new or empty.

Outputs are compared token by token. MOJ's own default would accept "12" for "1 2".

# OPTIONS

*-f*, *--format* *moj*|*icpc*
	A package of *cagejudge-package*(5), which is the default, or of
	*cagejudge-icpc*(5), version 2025-09. The second also has an input validator.

*--title* _text_, *--author* _name_
	By default, the names of the folder and of your account.

# EXIT STATUS

0 if the problem was written; 2 for bad usage or a folder that is taken; 3 for a
fault of the host.

# ENVIRONMENT

*NO_COLOR*
	See *cagejudge*(1).

# FILES

_PREFIX/share/cagejudge/templates/new_
	The statement, the settings and the programs that are copied.

# EXAMPLES

```
cagejudge new sum --title 'A plus B'
cagejudge run sum sum/sols/good/sum.c
cagejudge new --format icpc contest/sum
```

# SEE ALSO

*cagejudge*(1), *cagejudge-authoring*(7), *cagejudge-validate*(1)

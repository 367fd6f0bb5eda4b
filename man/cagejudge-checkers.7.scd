cagejudge-checkers(7)

# NAME

cagejudge-checkers - the built-in ways to check an output

# DESCRIPTION

A built-in checker needs no script. A suite names one in an object, and a MOJ
package in its _conf_:

```
"checker": { "type": "float", "eps": 1e-4, "mode": "absolute" }
CHECKER="float eps=1e-4 mode=absolute"
```

In _conf_ the words are quoted as in a shell. A flag is set by its name alone,
and each rule of *fields* is one *rule=*:

```
CHECKER="token ignore_case"
CHECKER="fields separator=, rule=exact rule='float eps=0.01' rule='[0,100]'"
```

Checkers work on bytes. _White space_ is space, tab, LF, VT, FF and CR, and a
_token_ is a run of other bytes. Lines end at LF. *ignore_case* folds ASCII
letters only. All but *exact* pass over a byte-order mark at the start of the
expected output.

A _number_ is a token such as *12*, *-.5* or *1E+3* with a finite value. *0x10*,
*1,5*, *nan* and *1e999* are not numbers.

# CHECKERS

*exact*
	The bytes are equal.

*trim*
	They are equal without the white space at both ends of the whole text.

*token* [*ignore_case*]
	The tokens are equal. This is a suite's default.

*lines* [*ignore_case*]
	The lines are equal without the white space at their ends, and without empty
	lines at the end. Indentation and inner empty lines count.

*unordered_lines* [*ignore_case*] [*keep_inner_space*]
	The same lines come equally often, in any order. Lines are trimmed, empty
	ones are dropped, and a run of inner white space is one space unless
	*keep_inner_space* is set.

	Lines are compared by a fingerprint with a fresh random key. A right output
	always passes. A wrong one of 100 MB passes with a chance below one in ten
	billion, whatever it holds.

*float* [*eps*] [*mode*]
	Like *token*, but a number may miss the expected one by *eps* (1e-6) in the
	mode *absolute*, or by *eps* times the expected one in *relative*. In *both*,
	the default, either is enough. An expected *nan* takes any *nan*, and *inf*
	or *infinity* takes either with the same sign, in any case.

*range* *expr*
	There is a token, and every token is a number in the range.

*regex* *pattern* [*flags*]
	The pattern matches the whole output, less the white space at its end. It is
	written as in *pcre2pattern*(3), without delimiters; *flags* holds any of
	*imsx*. An output that is not UTF-8 is wrong.

*fields* *rules* [*separator*]
	Each line that is not blank is a row, with one field for each rule. Fields
	are tokens, or else the trimmed texts between separators; quotes mean
	nothing.

	A rule is *\** for anything, a range, or one of the checkers *exact*, *trim*,
	*token*, *float*, *range* and *regex*. The first four compare with the same
	field of the expected output. If that has rows, the output needs as many, and
	otherwise at least one.

*range* and *regex* do not read the expected output. For scripts, see
*cagejudge-suite*(5).

# RANGES

```
>=94 & <100          [0, 1)          (==1 or >5) and !=7
```

A range is made of the comparisons *>*, *<*, *>=*, *<=*, *==* and *!=*, and of
intervals, in which a square bracket includes its bound and a round one leaves
it out. *&* or *and* binds tighter than *|* or *or*, and parentheses group.

# LIMITS

*cagejudge-limits*(7) has the figures. A token that is too long to be a number is
compared as text. A pattern that runs out of steps, time or memory is a Judge Error.
A repeated group takes memory for each round unless it is possessive, as in
*(?:\\d+\\s?)\*+*.

*regex* maps the whole output, and *fields* holds one line of each file. To name
a wrong line, *unordered_lines* holds fingerprints of about a thousandth of the
lines. Other than that, memory does not grow with the files.

# SEE ALSO

*cagejudge-suite*(5), *cagejudge-package*(5)

cagejudge-hunt(1)

# NAME

cagejudge-hunt - find an input on which a solution fails

# SYNOPSIS

*cagejudge hunt* [_option_...] _problem_ _generator_ _candidate_ [[*--*] _argument_...]

# DESCRIPTION

The generator prints an input, a reference solution answers it, and the candidate
is judged on the two, with the checker and the limits of the problem's last test.
Any verdict but Accepted is a failure. The hunt then goes on for a while, trying
only smaller inputs, and keeps the smallest failure seen.

The generator is a source in any language. Its first argument is a seed, which
counts up, and the _arguments_ follow. It should choose the input's size at random
too, so that small failures turn up. Its inputs are taken to be valid. All three
programs run in cages.

In an interactive or multi-pass problem the answer is empty, and the reference only
has to be accepted.

# OPTIONS

*-r*, *--reference* _source_
	The solution to trust. By default it is the problem's first right solution
	other than the candidate.

*-n*, *--runs* _n_
	Give up after this many inputs (1000).

*--more* _n_
	After the first failure, make this many more (200).

*--seed* _n_
	The first seed (1).

*-o*, *--out* _dir_
	Where to save the failure (_hunt_).

*-t*, *--time* _seconds_; *-j*, *--lanes* _n_; *--root* _dir_
	As in *cagejudge-run*(1).

*--json*
	Print an object with *inputs*, *distinct_inputs* and *failure*. That is null, or
	has *verdict*, *message*, *seed*, *input_bytes* and the paths *input*, *answer* and
	*output*.

# EXIT STATUS

0 if the candidate never failed; 1 if it did; 2 for bad usage, a source that does
not compile, or a generator or reference that fails; 3 for a fault of the host.

# ENVIRONMENT

*TESTLIB_H*
	The header for a generator that includes _testlib.h_, unless one lies beside it.

*TMPDIR*
	Holds 50 inputs at a time, with their answers and outputs.

# FILES

_DIR/seed-N.in_, _.ans_, _.out_
	The input, the reference's answer and the candidate's output. They are saved at
	once, so an interrupted hunt keeps them.

# LIMITS

An input may take 10 seconds and 64 MiB. The reference has 10 seconds, or the
problem's limit if that is more. *--runs* and *--more* go up to 10,000,000.

# EXAMPLES

```
cagejudge new sum
cat >generate.sh <<'END'
RANDOM=$1
echo $((RANDOM << RANDOM % 30)) $RANDOM
END
cagejudge hunt sum generate.sh sum/sols/wrong/overflow.c || cat hunt/*.in
```

# SEE ALSO

*cagejudge*(1), *cagejudge-authoring*(7), *cagejudge-verify*(1)

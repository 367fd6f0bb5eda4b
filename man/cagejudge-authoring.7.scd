cagejudge-authoring(7)

# NAME

cagejudge-authoring - from an empty folder to a published problem

# DESCRIPTION

This page builds a MOJ problem: given a list of numbers, find the largest sum of a
stretch of it. Type its commands in order, in bash, in an empty folder. They need gcc and
pandoc.

# START

*new* writes a problem that already works. Its settings stay; its tests and solutions go.

```
cagejudge new stretch --title 'The best stretch' --author 'Your name'
cd stretch
rm tests/*/* sols/*/*
```

# THE STATEMENT

It is Markdown, with formulas as in LaTeX. Examples are added from the tests named
_sample_\*.

```
cat >docs/enunciado.md <<'END'
% The best stretch

Find the largest sum of one or more neighbouring numbers in a list.

## Input

A line with $n$ (at most $200000$), then a line with $n$ whole
numbers from $-1000$ to $1000$.

## Output

The largest sum.
END
```

# SOLUTIONS

A solution's folder says what it must get. Those in _good_ set the time limit.

```
cat >sols/good/linear.c <<'END'
#include <stdio.h>
int main(void) {
    int n, x, sum = 0, best = -1000;
    scanf("%d", &n);
    while (n-- > 0 && scanf("%d", &x) == 1) {
        sum = (sum > 0 ? sum : 0) + x;
        if (sum > best) best = sum;
    }
    printf("%d", best);
}
END
```

Add one that is right but too slow, and one with a mistake that people will make:
it allows an empty stretch.

```
mkdir sols/slow
cat >sols/slow/every-start.c <<'END'
#include <stdio.h>
volatile int x[200000];
int main(void) {
    int n, best = -1000;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", (int *)&x[i]);
    for (int i = 0; i < n; i++)
        for (int j = i, sum = 0; j < n; j++)
            if ((sum += x[j]) > best) best = sum;
    printf("%d", best);
}
END
sed 's/best = -1000/best = 0/' sols/good/linear.c >sols/wrong/empty.c
```

# TESTS

A test is an input and an output of one name. Write an example, and a large test.

```
echo 4 >tests/input/sample1
echo 2 -5 3 4 >>tests/input/sample1
echo 7 >tests/output/sample1
{ echo 200000; seq 200000 | sed 's/.*/1/' | paste -sd ' '; } >tests/input/large1
echo 200000 >tests/output/large1
```

*verify* judges every solution. It fails here, since no test catches _empty.c_.

```
cagejudge verify . || echo 'a test is missing'
```

# HUNTING FOR A TEST

A generator prints a random input for the seed that it is given. *hunt* tries its
inputs until the solution fails, and saves the smallest. Make that a test.

```
cat >../generate.sh <<'END'
RANDOM=$1
n=$((RANDOM % 6 + 1))
echo $n
while ((n--)); do echo $((RANDOM % 21 - 10)); done | paste -sd ' '
END
cagejudge hunt . ../generate.sh sols/wrong/empty.c --out ../found || echo found
mv ../found/*.in tests/input/small1
mv ../found/*.ans tests/output/small1
```

# POINTS

Without _tests/score_, the score is the share of tests passed. With it, each group
earns its points if all of its tests pass.

```
cat >tests/score <<'END'
sample* - 0 pontos
small* - 40 pontos
large* - 60 pontos
END
```

Outputs are compared token by token. For real numbers or several right answers, see
*cagejudge-checkers*(7); for a checker or a referee of your own, *cagejudge-package*(5).

# CHECKING

Measure the time limit. Then see that each solution gets its verdict, that the right
ones touch no memory that is not theirs, and that nothing is missing.

```
cagejudge calibrate .
cagejudge verify .
cagejudge run --sanitize . sols/good/linear.c
cagejudge validate .
cagejudge render . >../stretch.html
```

# PUBLISHING

The folder is now what MOJ takes, and what *cagejudge-serve*(1) serves. For a contest
system that wants the ICPC format, export it; any command takes that archive too.

```
cd ..
cagejudge export stretch stretch.zip
cagejudge run stretch.zip stretch/sols/good/linear.c
```

To write in that format from the start, use *cagejudge new --format icpc* and
*cagejudge-icpc*(5).

# SEE ALSO

*cagejudge-new*(1), *cagejudge-verify*(1), *cagejudge-hunt*(1), *cagejudge-calibrate*(1),
*cagejudge-validate*(1), *cagejudge-render*(1), *cagejudge-export*(1), *cagejudge-import*(1)

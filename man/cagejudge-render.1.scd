cagejudge-render(1)

# NAME

cagejudge-render - make a statement's page

# SYNOPSIS

*cagejudge render* [*-o* _file_] _problem_|_statement_

*render-statement.sh* _statement_ [*md*|*org*|*tex*] [_examples_] [_title_]

*convert-enunciado.sh* _package_ [*--write*]

# DESCRIPTION

Prints one HTML page that needs no other file and runs no script, or writes it
to the file that *-o* or *--out* names. The statement is Markdown, Org or LaTeX,
and *pandoc*(1) must be installed. Formulas become MathML. A first line that
starts with *%* is the title. If pandoc cannot read the text, the page shows its
source and a warning says why.

pandoc runs in a cage, with no network, that holds only the text and the files
that it includes. Those files, and pictures (PNG, JPEG, GIF, SVG, WebP, BMP),
must lie in or beneath the statement's folder. The editorial (_solucao_,
_solution_ or _editorial_, in any of the three formats) is never included. A
statement that lies directly in a shared folder, such as _/tmp_, gets no files.
A picture on the web stays a link.

With Graphviz installed, a code block of the class *graph* is drawn:

```
~~~ {.graph .center prog=neato caption="A triangle"}
graph { a -- b -- c -- a }
~~~
```

# EXAMPLES IN THE PAGE

A problem's page ends with its examples: the tests whose names start with
_sample_. In a MOJ package, a file _samples_ may name others, one to a line, and
*SAMPLE=no* in _conf_ shows none. An example is explained by
_docs/notes/TEST.md_, or else by its entry in the array
_docs/sample-notes.json_. For an ICPC package, see *cagejudge-icpc*(5).

# THE SHIMS

*render-statement.sh* prints the page of one file, with the HTML of the file
_examples_ at its end. It exits with 0 even if the page shows the source.

*convert-enunciado.sh* prints _docs/enunciado.tex_, _.org_ or _.md_, the first
that exists, as Markdown with a title line and the headings Entrada,
Saída, Restrições and Exemplos.
It warns of LaTeX that is left. With *--write* the
result goes to _docs/enunciado.md_; the source and the file replaced are kept as
_.bak_, or _.bak.N_ if that holds something else.

Both exit with 1 on failure.

# EXIT STATUS

0; 1 if the page shows the source; 2 for bad usage or no statement; 3 if pandoc
cannot be run.

# LIMITS

*cagejudge-limits*(7) has the figures. Included files and pictures beyond them are
left out, with a warning.

# SEE ALSO

*cagejudge*(1), *cagejudge-validate*(1), *cagejudge-index*(1)

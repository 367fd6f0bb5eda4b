cagejudge-submit(1)

# NAME

cagejudge-submit - send a submission to a server

# SYNOPSIS

*cagejudge submit* [_option_...] _problem_ _source_

# DESCRIPTION

Sends the file _source_ to a *cagejudge-serve*(1), waits, and prints the result as
*cagejudge-run*(1) does. It needs no cage on this machine.

If the server restarts or is busy, it tries again for a minute, and never submits
twice. After Ctrl-C, a submission that was sent is still judged.

# OPTIONS

*-s*, *--server* _url_
	By default *$CAGEJUDGE_SERVER*, or else http://127.0.0.1:8080.

*--token-file* _file_
	By default *$CAGEJUDGE_TOKEN_FILE*, or else _~/.config/cagejudge/token_.

*-l*, *--lang* _id_
	The language. By default the extension decides; an archive needs this.

*--no-wait*
	Print the submission's id, and end.

*--ca* _file_
	Trust these certificates for HTTPS.

*--json*
	Print the submission as the API gives it.

# EXIT STATUS

0 for Accepted, or for a stored submission under *--no-wait*; 1 for any other
verdict on the submission; 2 for bad usage or a refused request; 3 for Judge
Error, the rate limit, or a server that fails or cannot be reached.

# ENVIRONMENT

*CAGEJUDGE_SERVER* and *CAGEJUDGE_TOKEN_FILE* are the defaults of *--server* and
*--token-file*.

# FILES

_$XDG_CONFIG_HOME/cagejudge/token_
	The token, if no file is named.

# LIMITS

A source may have three quarters of the server's *--max-body*. See also
*cagejudge-limits*(7).

# EXAMPLES

```
export CAGEJUDGE_SERVER=https://judge.example.org
cagejudge submit pairs solution.c --token-file ada.token
```

# SEE ALSO

*cagejudge-serve*(1), *cagejudge-token*(1)

cagejudge-serve(1)

# NAME

cagejudge-serve - judge over HTTP

# SYNOPSIS

*cagejudge serve* [_option_...] _problems_

# DESCRIPTION

Judges submissions to the problems in the folder _problems_. Each subfolder is a
problem, in any format, and so is each _NAME.json_; an archive must be unpacked
first. A problem may be added or edited while the server runs; the next
submission sees the change. One with no time limit is calibrated before its first
submission, while nothing else runs.

Users need a token from *cagejudge-token*(1). They submit on the page at */*,
with *cagejudge-submit*(1), or through the API.

The server judges on its own machine, one submission on each lane, or with
*--nats* leaves that to any number of *cagejudge-worker*(1).

A submission is on disk before it is acknowledged, and gets exactly one result.
The server may be stopped or killed at any moment; what was unfinished is judged
after the next start. While the disk is full, new submissions get 503, judging
and results wait, and reading goes on.

# OPTIONS

*--data* _dir_
	Where the database is. It may not lie within _problems_.

*--listen* _host_:_port_
	By default 127.0.0.1:8080. Port 0 takes a free one, which the log names.

*--tls-cert* _file_, *--tls-key* _file_
	Serve HTTPS (TLS 1.2 or later) with this PEM chain and key.

*-j*, *--lanes* _n_
	Judge _n_ submissions at once. By default, one for each CPU.

*--rate* _n_, *--rate-window* _seconds_
	A user may submit _n_ times (10) in any such window (60), with all of their
	tokens together. A refused request does not count. 0 is no limit.

*--max-queue* _n_
	The most unfinished submissions (10000). Rejudged ones do not count.

*--max-body* _KiB_
	The largest request (1024).

*--timeout* _seconds_
	The time in which a client must send a whole request (30).

*--max-deliveries* _n_
	A submission is tried again if its host dies or fails. After _n_ tries (5)
	it is a Judge Error, which can be rejudged.

*--nats* _url_, *--nats-credentials* _file_, *--nats-ca* _file_
	Judge on workers; see *cagejudge-worker*(1).

*--lease* _seconds_
	A worker that is silent for so long (30) loses its jobs to others.

# API

*/openapi.json* describes it in full. Paths under */api* need the header
*Authorization: Bearer* _token_.

*POST /api/judge*
	Takes *problem*, *language* and *code*, and answers 200 with the result. With
	*"wait": false*, or after 300 s, it answers 202 with *id* and *status*.
	*code_base64* replaces *code* for an archive or a source that is not UTF-8.
	With *filename*, the extension can tell the language. A request that repeats
	an *Idempotency-Key* header gets the first one's submission.

*GET /api/submissions/*_id_[*?wait=*_seconds_]
	*status* is *queued*, *running* or *done*. While it runs, *progress* counts
	the tests. Once it is done, it has the members of *cagejudge-report*(5).

*GET /api/submissions/*_id_*/source*
	The source.

*GET /api/submissions*
	Newest first; takes *problem*, *user*, *verdict*, *before* and *limit*.

*GET /api/problems*, */api/problems/*_name_, */api/me*
	The problems, with the caller's solved marks; one's statement and languages;
	the caller.

*POST /api/problems/*_name_*/rejudge*[*?verdict=*_label_], */api/submissions/*_id_*/rejudge*
	For admins. Earlier results stay in the database, and no solved mark is
	cleared. On one machine, new submissions go first; workers take all in turn.

A user sees only their own submissions, and of each only what the problem
revealed when it was judged. Of a MOJ or ICPC package, that is each test's verdict,
and the data of the examples. An admin sees everything.

A refusal is *{"error": {"code":* ..., *"message":* ...*}}*:

[[ *Status*
:[ *Code*
:[ *Cause*
|  400
:  bad_request, language_not_allowed
:  The body or a parameter
|  401
:  bad_token
:  Missing, wrong or revoked
|  403
:  forbidden
:  Not an admin
|  404
:  not_found
:  Also another user's id
|  405
:  bad_method
:  See *Allow*
|  408
:  timeout
:  Under TLS, only a closed connection
|  409
:  key_in_use
:  The key came with another submission
|  413
:  too_large
:  Over *--max-body*
|  429
:  rate_limited
:  See *Retry-After*
|  500
:  bad_problem
:  The log says how it is broken
|  503
:  busy, unavailable
:  A full queue; a full disk. See *Retry-After*

# MONITORING

These need no token, and name no user, problem or submission.

*/health*
	200 while submissions can be stored and queued, else 503.

*/metrics*
	For Prometheus: queue length by language, running jobs, results by verdict,
	retries, responses by status, and histograms of waiting, judging, time and
	memory. Alert on *cagejudge_oldest_job_seconds*: a job waits for as long as
	no worker has its language.

# SYSTEMD

*cagejudge-serve.service* runs as the account *cagejudge*, which
*systemd-sysusers*(8) makes. It keeps its data in _/var/lib/cagejudge_, and reads
*PROBLEMS* (_/srv/cagejudge/problems_) and *OPTIONS* from
_etc/cagejudge/serve.env_ under the install's prefix.

```
sudo systemd-sysusers
sudo systemctl enable --now cagejudge-serve
sudo -u cagejudge cagejudge token add ada --data /var/lib/cagejudge
```

Add nothing to the unit that implies *NoNewPrivileges=*: the cage is setuid.

# EXIT STATUS

It runs until a signal ends it. 2 for bad usage, refused credentials or a newer
database; 3 if it cannot listen, or the host cannot judge.

# ENVIRONMENT

*TMPDIR* holds a source while it is judged, and judging waits while it has less
than 4 MiB free. *cagejudge*(1) has the rest.

# FILES

_$XDG_STATE_HOME/cagejudge/cagejudge.db_
	By default in _~/.local/state_. See *cagejudge-database*(5).

# LIMITS

*cagejudge-limits*(7) has the figures. When connections run short, each new one ends
the one that has been longest in sending a request.

# EXAMPLES

```
cagejudge token add ada >ada.token
cagejudge serve problems &
cagejudge submit pairs solution.c --token-file ada.token
```

# SEE ALSO

*cagejudge-submit*(1), *cagejudge-token*(1), *cagejudge-worker*(1)

cagejudge-worker(1)

# NAME

cagejudge-worker - judge for a server on another machine

# SYNOPSIS

*cagejudge worker* *--nats* _url_ [_option_...]

# DESCRIPTION

Judges the jobs of a *cagejudge serve --nats*. Server and workers connect to a
*nats-server* (2.9 or later) with JetStream, and may start in any order. A worker
listens on no port, and needs no copy of the problems.

It takes only jobs in languages that its host has. A language that a package
brings along goes to any worker. It fetches each problem by its SHA-256 and
caches it. Time limits are measured on each worker, for a MOJ package whenever
it has a good solution, and for other formats unless they fix a limit.

# OPTIONS

*--nats* _url_
	*nats://* or *tls://*; several are parted by commas. It may hold no password.

*--nats-credentials* _file_
	Holds _user_:_password_, or a token, or is a NATS _.creds_ file. It is
	required unless the broker is on loopback.

*--nats-ca* _file_
	Use TLS, and trust these certificates in place of the system's.

*-l*, *--lang* _id_
	Take only this language. It may be repeated.

*-j*, *--lanes* _n_
	Judge _n_ submissions at once. By default, one for each CPU.

# THE BROKER

Whoever may connect can read every test and report any result. So the broker
must demand credentials, and use TLS on a network that others share:

```
listen: 0.0.0.0:4222
jetstream { store_dir: /var/lib/nats }
authorization { user: judge, password: "a long secret" }
tls { cert_file: /etc/nats/cert.pem, key_file: /etc/nats/key.pem }
```

One NATS account serves one *cagejudge serve*; a second is refused. The server
makes the work queue *CAGEJUDGE*, with a consumer for each language. The queue
holds only job numbers. Sources, packages and results travel as requests under
*cagejudge.call.*, in pieces that fit *max_payload*.

# FAILURES

A worker dies or is cut off
	After the server's *--lease*, JetStream gives its jobs to another. The first
	result to arrive is recorded. After *--max-deliveries* starts, the job is a
	Judge Error.

A worker's disk fills
	It takes no job while its cache or *TMPDIR* has less than 4 MiB free.

The server is away
	Workers keep their results until it is back, and start nothing new.

The broker is away, or loses its store
	The server goes on taking submissions, and queues again whatever the broker
	lacks. *nats-server* turns JetStream off when its disk fills; free some
	space and restart it.

# CAPACITY

*make bench ARGS=queue* measures the jobs per second, _Q_, that server, database
and broker carry when there is nothing to run. If a submission keeps a lane for
_T_ seconds, one server feeds _Q_ × _T_ lanes. With _Q_ = 500 and _T_ = 2, that is
1,000 lanes, or 125 workers of 8 cores. Each job costs the server two writes that
wait for the disk. Measured figures are in *cagejudge-performance*(7).

# SYSTEMD

*cagejudge-worker.service* runs as the account *cagejudge*, and reads *OPTIONS*
from _etc/cagejudge/worker.env_ under the install's prefix.

# EXIT STATUS

It runs until a signal ends it. 2 for bad usage or refused credentials; 3 if the
host cannot judge, or the broker cannot be trusted or shuts it out.

# ENVIRONMENT

*HOSTNAME* names the worker in its results. *cagejudge*(1) has the rest.

# FILES

_$XDG_CACHE_HOME/cagejudge_
	Packages and their time limits. It is safe to delete.

# LIMITS

*cagejudge-limits*(7) has the figures. The server refuses as broken a problem beyond
them, or with a link that leads out of it. A problem is unpacked in a cage, so it
must fit the scratch space of *cage.ini*(5). *max_payload* must be at least 4 KiB.

# EXAMPLES

```
cagejudge serve problems --nats tls://queue.example.org:4222 --nats-credentials secret
cagejudge worker --nats tls://queue.example.org:4222 --nats-credentials secret
```

# SEE ALSO

*cagejudge-serve*(1)

cagejudge-match(1)

# NAME

cagejudge-match - play bots against each other

# SYNOPSIS

*cagejudge match* *--referee* _SOURCE_ _BOT_... [*--out* _DIR_] [*--replay* _FILE_] [_OPTION_...]

*cagejudge match tournament* *--referee* _SOURCE_ _BOT_... [*--seats* _N_] [*--rounds* _N_] [*--jobs* _N_] [*--out* _DIR_] [_OPTION_...]

*cagejudge match replay* _FILE_ *--referee* _SOURCE_ [*--json*]

*cagejudge match connect* _BOT_ *--id* _N_ [*--host* _HOST_] [*--port* _N_] [*--forward-stderr*] [_OPTION_...]

# DESCRIPTION

A match has a referee and 1 to 16 bots. Each is a file, a folder or an archive,
is built like a submission, and runs in a cage of its own. They share nothing:
cagejudge relays lines between their standard streams, and a bot sees only the
game's own lines. Every program must flush its output after each line.

The CPUs are divided among the bots, so that one's threads cannot slow another.
Bots share a CPU only where there are too few.

# OPTIONS

*-r*, *--referee* _SOURCE_; *--referee-lang* _ID_
	The game, and its language if the extension does not tell.

*-l*, *--lang* _ID_
	The bots' language: once for all, or once for each in turn. It may be one of
	*cagejudge-image*(1).

*--seed* _N_
	For the referee, from 0 to 2147483647. By default it is random.

*--move-ms* _N_, *--total-ms* _N_, *--startup-ms* _N_
	A bot's time for one move (5000) and for all of them (120000), and the time
	that its first move gets free (2000). A move lasts from *ask* to the end of
	the bot's line. Its CPU time is capped at the last two together, so thinking
	between moves is not free.

*--memory* _N_
	Each bot's memory, in MiB (256).

*--match-s* _N_
	The longest that a match may last (900).

*-o*, *--out* _DIR_; *--replay* _FILE_
	Keep the result, the transcript and the logs; or write the transcript to
	_FILE_. See FILES.

*--json*
	Print one object. That of a match has _status_ (*finished* or *void*),
	_error_, _seed_ and _seats_. Each seat has _seat_, _bot_, _score_, _rank_,
	_forfeit_, _detail_, _time_ms_, _cpu_ms_ and _memory_kb_.

# WRITING A REFEREE

Seats count from 1. _TEXT_ is any bytes but a newline. The referee reads:

*start* _N_ _SEED_
	Always first: the number of seats, and the seed.

*reply* _I_ _TEXT_, *gone* _I_ _REASON_
	One of these for each seat that it asked, in the order asked, once all have
	answered or forfeited. A carriage return that ends a bot's line is dropped.

It writes:

*send* _I_ _TEXT_
	A line for bot _I_. It is ignored once that bot is out.

*ask* _I_ [_J_...]
	Waits for one line from each of these bots, which think at the same time.
	Lines that a bot wrote early wait in a queue.

*drop* _I_ _TEXT_
	Makes a bot forfeit, as for an illegal move. _TEXT_ becomes the _detail_.

*log* _TEXT_
	Only goes into the transcript, as a frame for a viewer.

*end* _SCORE_...
	A finite number for each seat; higher is better. All programs then get end
	of input, and are killed a second later.

The match is void, and no bot loses, if the referee writes any other line or one
over 1 MiB, exits before *end*, is silent for 10 s outside an *ask*, leaves 16 MiB
unread, or passes *--match-s*. It has 1 GiB of memory.

# FORFEITS

A bot that forfeits is killed, each later *ask* gets *gone*, and the match goes
on. Such bots share the last rank. The others rank by score, and ties share a
rank. Standard error never causes a forfeit.

*move_timeout*, *total_timeout*
	A clock ran out, or its CPU time did.

*memory*
	It used more than its memory.

*exited*
	It was asked when it had ended and had no whole line left.

*output*
	It wrote a line over 64 KiB, or over 1 MiB that nobody had asked for.

*not_reading*
	It left 16 MiB of input unread.

*compile_error*
	It did not compile. The compiler's words are shown before play starts.

*dropped*
	The referee said so.

# TOURNAMENTS

In each of *--rounds* (1), every set of *--seats* (2) bots plays once in each
rotation of the seats, up to 1,000,000 matches in all. The rotations share a seed,
made from the main seed, the round and the bots' names. Each bot is built once. It
is named after its file, or after its path where two files have one name.

A bot gets 1 point for each opponent ranked below it and 0.5 for each tie, or 0 if
it forfeits. Standings go by points, then by the sum of scores, then by name.

*-j*, *--jobs* _N_ matches are played at once, each on its own share of the CPUs.
The default uses all CPUs and leaves each bot one. In a game where bots take turns,
_N_ may be as high as the number of CPUs.

Finished matches are kept in *--out* (_tournament_), with the seed. The same command
then plays only those that are missing or void, so it resumes after an interruption.
A match is also played again if its referee, a bot or a limit has changed.

With *--json* the object has _seed_, the counts _played_, _kept_ and _void_, and
_standings_, each with _rank_, _bot_, _points_, _score_, _matches_ and _forfeits_.

# REPLAYS

A transcript is JSON Lines. The first has _version_, _seed_, _limits_, _referee_ and
_bots_, with a hash of each program. Each line to or from the referee follows, with
_time_us_, _from_ (*judge* or *referee*) and _line_; text that is not UTF-8, or holds a
NUL, is under _base64_ instead. Past 256 MiB, *{"cut":true}* stands for the rest. The
last line is the result.

*match replay* feeds the recorded answers to a referee, with no bots, and reports
the first line that differs. With *--json* the object has _same_, _compared_, _cut_,
_line_, _recorded_, and _found_ or else _fault_.

# JOINING A MINIAICUPS RUNNER

*match connect* stands in for the TCP client of the miniaicups contests. It tries
for 10 s to reach *--port* (8000) of *--host* (127.0.0.1), and greets with *--id*. The bot
starts when the first line arrives, and whole lines then pass both ways unchanged
until either side ends. cagejudge holds the socket; the bot has no network.

The runner times the moves; all other limits hold. The first 64 KiB of the bot's
standard error are printed at the end. *--forward-stderr* also sends each piece as
*{"error":"..."}*, as the contest's client does; paperio takes that for a move. With
*--json* the object has _received_ and _sent_, in lines, _forfeit_ and _detail_.

# EXIT STATUS

0 when every match was played to its end, whoever forfeited. 1 if a replay differs,
or if a connected bot fails. 2 for bad usage, a bad transcript or a referee that does
not compile. 3 for a void match or a fault of the host.

# ENVIRONMENT

*TMPDIR*
	Holds the builds, and a transcript until it is whole.

*XDG_CACHE_HOME*
	Holds built referees.

*NO_COLOR*
	Turns colour off.

# FILES

A match's folder has _result.json_, _replay.jsonl_, _referee.log_ and _seat-N.log_.
A log is a program's standard error, cut to 64 KiB, or the compiler's words. It is in
no other file, so it can stay private.

A tournament's folder has _standings.csv_, _standings.json_, _seed_, and a folder in
_matches_ for each match.

# EXAMPLES

In the game of Nim that is installed, a bot reads how many stones are left and writes
how many it takes. Play a match, check its transcript, and hold a tournament:

```
cp -R @DATADIR@/examples/nim .
cagejudge match -r nim/referee.py nim/greedy.py nim/perfect.c --seed 1 --out game
cagejudge match replay game/replay.jsonl -r nim/referee.py
cagejudge match tournament -r nim/referee.py nim/greedy.py nim/perfect.c --rounds 3
```

_perfect.c_ wins the match, and all 6 of the tournament. The referee's talk begins:

```
start 2 1
send 1 21
ask 1
reply 1 3
log seat 1 leaves 18
```

# SEE ALSO

*cagejudge*(1), *cagejudge-image*(1), *cagejudge-archives*(7)

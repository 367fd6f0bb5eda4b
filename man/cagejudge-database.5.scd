cagejudge-database(5)

# NAME

cagejudge-database - what cagejudge serve keeps

# DESCRIPTION

_cagejudge.db_ is an SQLite file in WAL mode, readable only by its owner. Keep it
on a local disk. It may be read, and copied with *.backup*, while the server runs.

*PRAGMA user_version* holds the schema's version, which is 1. A file with a higher
one is refused and left as it is. Columns that end in *\_ms* hold milliseconds since
1970.

# TABLES

*users*
	*id* and *name*.

*tokens*
	Each token's user, *role*, *sha256*, and when it was made and revoked.

*submissions*
	User, token, *problem*, *language*, *filename*, *source_sha256*,
	*idempotency_key* and time. The rate limit is counted from these.

*sources*
	*code* by *sha256*.

*jobs*
	At most one unfinished judging of each submission. *route* says which workers
	can take it, and *deliveries* how often it was started. No id is used twice.

*results*
	One transaction turns a job into the result of the same *id*. The highest id
	of a submission is its current result. It has the *host*, the problem's
	*package_sha256*, *verdict*, *score* and *score_max*, and two objects of
	*cagejudge-report*(5): *whole* for admins and *shown* for the submitter.

*solved*
	Who has had Accepted on which problem. Nothing clears a row.

# EXAMPLES

Each user's best current score on each problem:

```
sqlite3 -readonly cagejudge.db "
  SELECT name, problem, max(score) FROM results
  JOIN submissions s ON s.id = submission_id JOIN users u ON u.id = user_id
  WHERE results.id IN (SELECT max(id) FROM results GROUP BY submission_id)
  GROUP BY 1, 2"
```

# SEE ALSO

*cagejudge-serve*(1), *sqlite3*(1)

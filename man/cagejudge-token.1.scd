cagejudge-token(1)

# NAME

cagejudge-token - add, list or revoke the tokens of a server

# SYNOPSIS

*cagejudge token add* _user_ [*--admin*]++
*cagejudge token list*++
*cagejudge token revoke* _id_ | *--user* _user_

# DESCRIPTION

A token names one user to *cagejudge-serve*(1). A user may have several. Run this
as the server's account; a change holds at once, also while the server runs.

*add* prints a new token. Only its SHA-256 is stored, so it cannot be shown again.
*list* shows each token's id, role, date and user. *revoke* ends one token, or
all of a user's; their submissions stay.

# OPTIONS

*--admin*
	The new token sees all submissions with all of their tests, and may rejudge.

*--data* _dir_
	The server's *--data*.

*--json*
	Print one object.

# EXIT STATUS

0 if it was done; 2 for bad usage or an unknown token; 3 if the database fails.

# ENVIRONMENT

*XDG_STATE_HOME*
	The parent of the default *--data*; _~/.local/state_ if it is not set.

# FILES

_$XDG_STATE_HOME/cagejudge/cagejudge.db_
	See *cagejudge-database*(5).

# LIMITS

A user's name is UTF-8, with no control character. For its length, see
*cagejudge-limits*(7).

# EXAMPLES

```
cagejudge token add ada >ada.token
cagejudge token revoke --user ada
```

# SEE ALSO

*cagejudge-serve*(1), *cagejudge-submit*(1)

# shellcheck shell=bash
# The paperio game of MailRuChamps/miniaicups, from the checkout that MINIAICUPS_SRC names.

# copy_paperio: the game as it is, in "paperio", and square.py, a bot that walks round and round.
copy_paperio() {
	[[ -d ${MINIAICUPS_SRC-} ]] || skip 'MINIAICUPS_SRC does not name a checkout of MailRuChamps/miniaicups'
	/usr/bin/python3 -c 'import networkx' || skip 'python3-networkx is not installed'
	mkdir paperio
	cp -R "$MINIAICUPS_SRC"/paperio/local_runner/{*.py,game_objects} paperio
	# Only its window needs the real one.
	: >paperio/pyglet.py
	put square.py <<-'END'
		import itertools, json, sys
		moves = itertools.cycle("left left up up right right down down".split())
		for line in sys.stdin:
		    if json.loads(line)["type"] == "tick":
		        print(json.dumps({"command": next(moves)}), flush=True)
	END
}

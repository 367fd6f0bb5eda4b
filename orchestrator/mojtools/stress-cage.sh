#!/bin/bash
exec @BINDIR@/cagejudge stress --memory "${1:-600}" ${CAGE_ROOT:+--root "$CAGE_ROOT"}

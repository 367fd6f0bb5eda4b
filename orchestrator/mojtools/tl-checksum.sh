#!/bin/bash
exec @BINDIR@/cagejudge mojtools tl-checksum.sh "$@"

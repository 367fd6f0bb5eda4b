#!/bin/bash
# MOJ's agent looks here for the word MOJ_CALIB_LANES, and ends a calibration by this name on a command line.
exec @BINDIR@/cagejudge mojtools calibreitor.sh "$@"

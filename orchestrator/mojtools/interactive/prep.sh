#!/bin/bash
# A package's prep.sh sources this file to mark the problem as interactive. The judge builds the referee itself and
# keeps it out of the submission's folder, so there is nothing to do here.
:

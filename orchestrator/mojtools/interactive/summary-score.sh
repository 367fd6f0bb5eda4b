#!/bin/bash
# shellcheck disable=SC2034,SC2154
# Sourced by a ranked problem's summary.sh: the score is the sum of what the referee gave each accepted test.

# Keeps as many decimals as the longest term has.
_rank_sum() {
	LC_ALL=C awk -F . '/^-?[0-9]+(\.[0-9]+)?$/ { sum += $0; if (length($2) > places) places = length($2) }
		END { printf "%." (places > 17 ? 17 : places + 0) "f\n", sum }'
}

_rank_summary() {
	local LC_COLLATE=C input name code line marks='' scores='' accepted=0 label=Accepted sum=0
	for input in "$PROBLEMTEMPLATEDIR"/tests/input/*; do
		name=${input##*/}
		code=${VERDICT[$name]:-.}
		marks+=${code:0:1}
		[[ $code != WA ]] || label='Wrong Answer'
		[[ $code == AC* ]] || continue
		accepted=$((accepted + 1))
		while IFS= read -r line; do
			[[ $line == SCORE=* ]] || continue
			scores+=${line#SCORE=}$'\n'
			break
		done <"$workdirbase/$name-log.compare"
	done
	[[ $label != Accepted ]] || sum=$(_rank_sum <<<"$scores")
	FINALRESP="$label, Score $sum, $marks ($accepted/${#marks})"
	SCORE=${sum%.*} SCORE_MAX=${sum%.*} SCORE_KIND=rank
}

_rank_summary

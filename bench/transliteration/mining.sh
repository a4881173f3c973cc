#!/usr/bin/env bash
# Scores mining on the _16 names, after giving four in five of them the target of
# another name.
#
#   bench/transliteration/mining.sh DATA [russian|arabic]
set -euo pipefail

names=$(realpath "${1:?give the data folder}")/names/wd_${2:-russian}_16
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
awk -F'\t' -v OFS='\t' 'NR > 1 { print $1, NR % 5 ? previous : $2 } { previous = $2 }' "$names" >"$work/noisy.tsv"
go run -C "$(dirname "$0")/../.." ./cmd/etymon run builtin/transliterate --out "$work/out" --cache "$work/cache" \
  --var train="$work/noisy.tsv" --var mine=true --var method=mapping >/dev/null
awk -F'\t' 'NR == FNR { if (FNR % 5 == 0) { truth[$1] = $2; all++ }; next }
  FNR > 1 { mined++; right += truth[$1] == $2 }
  END { printf "precision %.1f, recall %.1f, F1 %.1f\n", 100 * right / mined, 100 * right / all, 200 * right / (mined + all) }' \
  "$names" "$work/out/mined.tsv"

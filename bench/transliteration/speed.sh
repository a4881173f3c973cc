#!/usr/bin/env bash
# Times etymon's default method beside a pair 6-gram transliterator built from
# OpenGrm's BaumWelch and NGram, as in the SIGMORPHON 2020 baseline. Each trains on
# the _64 names and converts the _20 names, on one thread.
#
#   bench/transliteration/speed.sh DATA [russian|arabic]
#
# It needs GNU time, and conda-forge's baumwelch and ngram on the PATH.
set -euo pipefail
export LC_ALL=C.UTF-8

peer_train() {
  cut -f1 train.tsv >source.txt
  cut -f2 train.tsv | tr -d ' ' >target.txt
  for side in source target; do
    farcompilestrings --token_type=utf8 --fst_type=compact $side.txt $side.far
    grep -o . $side.txt | awk '!seen[$0]++' | tr -d '\n' | iconv -t UTF-32LE | od -An -v -tu4 -w4 >$side.labels
  done
  # Any letter may become any other, or nothing.
  awk 'NR == FNR { target[$1]; print 0, 0, 0, $1; next }
       { print 0, 0, $1, 0; for (t in target) print 0, 0, $1, t }
       END { print 0 }' target.labels source.labels | fstcompile | fstarcsort | baumwelchrandomize --seed=1 >start.fst
  # One start and ten rounds, where the baseline takes several starts.
  baumwelchtrain --max_iters=10 source.far target.far start.fst aligner.fst
  baumwelchdecode source.far target.far aligner.fst encoded.far encoder
  ngramcount --require_symbols=false --order=6 encoded.far | ngrammake --method=kneser_ney |
    fstencode --decode - encoder | fstarcsort >peer.fst
}

peer_convert() {
  # The decoder takes a word and a constraint on its output, which here is none.
  awk '{ print 0, 0, $1, $1 } END { print 0 }' target.labels | fstcompile | fstarcsort >any.fst
  sed 's/.*/any.fst/' words.txt >any.list
  farcreate --file_list_input --generate_keys=8 any.list any.far
  farcompilestrings --token_type=utf8 --fst_type=compact words.txt words.far
  baumwelchdecode words.far any.far peer.fst peer.far
  farprintstrings --token_type=utf8 --print_key peer.far >peer.tsv
}

if [[ ${1-} == peer_* ]]; then
  "$1"
  exit
fi

names=$(realpath "${1:?give the data folder}")/names/wd_${2:-russian}
script=$(realpath "$0")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
go build -C "$(dirname "$script")/../.." -o "$work/etymon" ./cmd/etymon
cd "$work"
cp "${names}_64" train.tsv
cut -f1 "${names}_20" >words.txt

timed() {
  local name=$1
  shift
  command time -o "$name.time" -f '%e %U %S %M' "$@" >"$name.log" 2>&1 || { tail "$name.log" >&2; exit 1; }
  awk -v name="$name" '{ printf "%-15s %7.1f s wall %7.1f s CPU %6d MB\n", name, $1, $2 + $3, $4 / 1024 }' "$name.time"
}
run=(./etymon run builtin/transliterate -j 1 --cache cache)
timed etymon_train "${run[@]}" --out trained --var train=train.tsv
timed etymon_convert "${run[@]}" --out converted --var model=trained/model.etymon --var words=words.txt --var top=1
timed peer_train "$script" peer_train
timed peer_convert "$script" peer_convert

paste {etymon,peer}_train.time {etymon,peer}_convert.time | awk '{
  printf "etymon is %.1fx as fast to train, %.1fx to convert and %.1fx in all (wall)\n", $5 / $1, $13 / $9, ($5 + $13) / ($1 + $9)
  printf "etymon is %.1fx as fast to train and %.1fx to convert (CPU)\n", ($6 + $7) / ($2 + $3), ($14 + $15) / ($10 + $11)
}'
# The peer's keys end in the word's line number.
awk -F'\t' '{ gsub(/ /, "", $2) }
  FILENAME == ARGV[1] { gold[$1] = byline[FNR] = $2; words++; next }
  FILENAME == ARGV[2] { ours += gold[$1] == $2; next }
  { sub(/.*-/, "", $1); theirs += byline[$1 + 0] == $2 }
  END { printf "accuracy: etymon %.2f, peer %.2f\n", 100 * ours / words, 100 * theirs / words }' \
  "${names}_20" converted/predictions.tsv peer.tsv

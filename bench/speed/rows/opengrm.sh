# A pair 6-gram transliterator built from OpenGrm's BaumWelch and NGram, as in
# the SIGMORPHON 2020 baseline.
set -euo pipefail

train() {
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

convert() {
  # The decoder takes a word and a constraint on its output, which here is none.
  awk '{ print 0, 0, $1, $1 } END { print 0 }' target.labels | fstcompile | fstarcsort >any.fst
  sed 's/.*/any.fst/' words.txt >any.list
  farcreate --file_list_input --generate_keys=8 any.list any.far
  farcompilestrings --token_type=utf8 --fst_type=compact words.txt words.far
  baumwelchdecode words.far any.far peer.fst peer.far
  farprintstrings --token_type=utf8 --print_key peer.far >peer.tsv
}

score() {
  # The peer's keys end in the word's line number.
  awk -F'\t' '{ gsub(/ /, "", $2) }
    FILENAME == ARGV[1] { gold[$1] = byline[FNR] = $2; words++; next }
    FILENAME == ARGV[2] { ours += gold[$1] == $2; next }
    { sub(/.*-/, "", $1); theirs += byline[$1 + 0] == $2 }
    END { printf "accuracy %.1f, %.1f\n", 100 * ours / words, 100 * theirs / words; exit ours < theirs }' \
    gold.tsv out/predictions.tsv peer.tsv
}

"$1"

#!/bin/sh
# Trains the models of the built-in packs again. Run it from the root of the
# repository, with etymon on the path:
#
#	bench/languages/learn.sh DATA [CODE...]
set -eu
data=$1
shift
[ $# -gt 0 ] || set -- $(dirname plugins/languages/*/sounds.etymon | xargs -n 1 basename)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
for code; do
	go run ./bench/languages -only pairs "$data" "$code" >"$work/$code.tsv"
	(cd "$work" && etymon run builtin/transliterate --var method=compact --var train="$code.tsv")
	cp -f "$work/results/transliterate/model.etymon" "plugins/languages/$code/sounds.etymon"
done

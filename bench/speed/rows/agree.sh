# Compares etymon's neighbours with those in the file $2, whose scores are called $1.
# Rounding may order near ties otherwise, so one in 10,000 may differ.
set -o pipefail
paste out/neighbours.tsv "$2" | awk -F'\t' -v name="$1" '
  NR > 1 { ours += $4; theirs += $8; differ += $1 != $5 || $2 != $6; rows++ }
  END {
    if (!rows) exit 1
    printf "mean %s %.4f, %.4f; %d of %d neighbours differ\n", name, ours / rows, theirs / rows, differ, rows
    exit differ > rows / 10000
  }'

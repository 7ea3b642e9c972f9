#!/bin/bash
# Usage: tools/time_optimizer.sh SHXLATE SIZE FRAMES ROUNDS SHADER...
# For each shader that -O changes, prints its best frame time in milliseconds without -O and with it, and their ratio.
set -u
program=$1 size=$2 frames=$3 rounds=$4
shift 4
picture=$(mktemp --suffix=.png)
trap 'rm -f "$picture"' EXIT

frame_time() {
    "$program" render "$@" --size "$size" --frames "$frames" --gpu-time -o "$picture" 2>/dev/null | grep -oE '[0-9.]+ ms'
}

for shader in "$@"; do
    cmp -s <("$program" "$shader" -t glsl 2>&1) <("$program" "$shader" -t glsl -O 2>&1) && continue
    for _ in $(seq "$rounds"); do echo "$(frame_time "$shader") $(frame_time "$shader" -O)"; done |
        awk -v name="$shader" 'NF == 4 { if (!a || $1 < a) a = $1; if (!b || $3 < b) b = $3 }
                               END { if (a) printf "%.4f %.4f %.3f %s\n", a, b, b / a, name }'
done

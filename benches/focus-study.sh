#!/usr/bin/env bash
# Prints the table of docs/focus.md: does one player always win?
set -euo pipefail
upstar=${UPSTAR:-target/release/upstar}

echo '| players | rules | start | first seat wins | drawn | first player named scores |'
echo '|---|---|---|---|---|---|'
while read -r a b rules start; do
  report=$("$upstar" focus match "$a" "$b" --rules "$rules" --start "$start" --games 200 --seed 1 2>/dev/null)
  field() { sed -n "s/^$1 *//p" <<<"$report" | sed 's/95% interval //; s/% to/ to/; s/%)/)/'; }
  echo "| $a, $b | $rules | $start | $(field 'seat *A won') | $(field 'score.*drawn') | $(field share) |"
done <<'ROWS'
tuned:1 tuned:1 course random
tuned:2 tuned:2 course random
tuned:3 tuned:3 course random
tuned:3 tuned:3 course symmetric
tuned:3 tuned:3 classic random
tuned:3 tuned:3 classic symmetric
material:3 material:3 course random
control:3 control:3 course random
tuned:3 tuned:2 course random
tuned:3 material:3 course random
tuned:3 control:3 course random
material:3 control:3 course random
material:3 control:3 classic symmetric
material:2 random course random
control:2 random course random
tuned:2 random course random
ROWS

# Sums gcov's summaries for ext/, and fails below 99% of the branches.
/^File / { file = $2; gsub(/'/, "", file) }
/^Taken at least once:/ && file ~ /^ext\// {
  split($4, parts, /[:%]/)
  taken += int(parts[2] * $6 / 100 + 0.5)
  all += $6
  if (parts[2] < 100) printf "%6.1f%% of %4d  %s\n", parts[2], $6, file
}
END {
  printf "%d of %d branches taken: %.1f%%\n", taken, all, 100 * taken / all
  exit taken < 0.99 * all
}

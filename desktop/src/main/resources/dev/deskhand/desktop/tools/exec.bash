#!/bin/bash
# Runs a command inside a sandbox, and exits with its code. It prints a line that says how the command ended and how many
# bytes it wrote, then the start and the end of those bytes. Making the file $log.stop ends the command and its children.
# The output goes to a file, since a pipe would stay open for as long as anything that it left in the background.
log=$1 seconds=$2 half=$3 most=$4
shift 4
exec 2>/dev/null
set -m
(exec -- "$@") </dev/null >"$log" 2>&1 &
command=$!
{
  until [[ -e $log.stop ]] || ((SECONDS > seconds || $(stat -c %s "$log" || echo 0) > most)); do
    sleep 0.1
  done
  : >"$log.ended"
  kill -KILL -- "-$command"
} >/dev/null &
wait "$command"
code=$?
kill -KILL -- "-$!"
size=$(stat -c %s "$log" || echo 0)
[[ -e $log.ended ]] && how=stopped || how=finished
echo "$how $size"
head -c "$((size > 2 * half ? half : size))" "$log"
((size <= 2 * half)) || tail -c "$half" "$log"
rm -f "$log" "$log.stop" "$log.ended"
exit "$code"

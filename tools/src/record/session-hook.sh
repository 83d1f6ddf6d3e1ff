#!/bin/sh
# The PreToolUse hook of the recorded sessions. It saves its input to the file that is its
# argument, denies whatever mentions "forbidden", and rewrites one command.
input=$(cat)
printf '%s\n' "$input" >>"$1"
case $input in
*forbidden*)
  echo "That is not allowed." >&2
  exit 2
  ;;
*rewrite-me*)
  echo '{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"allow","updatedInput":{"command":"echo rewritten"}}}'
  ;;
esac

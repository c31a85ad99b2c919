# shellcheck shell=bash
# Completion for hip-tidy. Options and checks come from the command itself.

_hip_tidy() {
  local word=${COMP_WORDS[COMP_CWORD]} option='' words
  # The shell splits --option=value into three words.
  if [[ $word == = ]]; then
    option=${COMP_WORDS[COMP_CWORD - 1]} word=
  elif [[ ${COMP_WORDS[COMP_CWORD - 1]} == = ]]; then
    option=${COMP_WORDS[COMP_CWORD - 2]}
  fi

  case $option in
  --checks | --explain) words=$("$1" --list-checks 2>/dev/null | cut -d' ' -f1) ;;
  --format) words='text json sarif github gitlab html' ;;
  --color) words='auto always never' ;;
  *)
    [[ $word == -* ]] || return 0
    words=$("$1" --help | sed -nE 's/^  (--[a-z-]+=?).*/\1/p')
    ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
  [[ ${COMPREPLY[0]:-} != *= ]] || compopt -o nospace 2>/dev/null || true
}

complete -o default -F _hip_tidy hip-tidy

#compdef bundlehost
# Completion for bundlehost in zsh. The program itself says what may follow.
_bundlehost() {
  local -a lines candidates
  lines=("${(@f)$(print -rl -- "${(@Q)words[2,CURRENT-1]}" "$PREFIX" |
    ${(Q)~words[1]} completion zsh --suggest 2>/dev/null)}")
  compset -P 1 '--[^=]##='
  case $lines[1] in
    files) _files ;;
    folders) _files -/ ;;
    words)
      candidates=("${(@)${(@)${(@)lines[2,-1]//:/\\:}%$'\t'}/$'\t'/:}")
      _describe bundlehost candidates
      ;;
  esac
}

# This file is either loaded from fpath, as the function's body, or sourced.
if [[ $funcstack[1] == _bundlehost ]]; then
  _bundlehost
else
  compdef _bundlehost bundlehost
fi

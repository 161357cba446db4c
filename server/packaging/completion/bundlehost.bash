# Completion for bundlehost in bash. The program itself says what may follow.
_bundlehost() {
  local kind candidate current=$2 words=()
  # bash splits words at `=` and `:`. The program wants them whole.
  # shellcheck disable=SC2162  # an escaped space is part of its word
  read -a words <<<"${COMP_LINE:0:COMP_POINT}"
  [[ ${COMP_LINE:0:COMP_POINT} != *[^\\]' ' ]] || words+=('')
  COMPREPLY=()
  {
    read -r kind
    case $kind in
      files) compopt -o default ;;
      folders) compopt -o dirnames ;;
    esac
    while IFS=$'\t' read -r candidate _; do
      [[ $candidate != "$current"* ]] || COMPREPLY+=("$candidate")
    done
  } < <(printf '%s\n' "${words[@]:1}" | "${1/#\~/$HOME}" completion bash --suggest 2>/dev/null)
}
complete -F _bundlehost bundlehost

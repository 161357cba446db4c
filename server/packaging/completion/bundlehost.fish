# Completion for bundlehost in fish. The program itself says what may follow.
function __bundlehost_suggest
    set -l words (commandline -opc)
    set -l current (commandline -ct)
    set -l program (string replace -r '^~' $HOME -- $words[1])
    set -l lines (printf '%s\n' $words[2..] "$current" | $program completion fish --suggest 2>/dev/null)
    set -l flag (string match -r -- '^--[^=]+=' "$current")
    set -l value (string replace -r -- '^--[^=]+=' '' "$current")
    switch "$lines[1]"
        case files
            __fish_complete_path "$value"
        case folders
            __fish_complete_directories "$value" ''
        case words
            string join \n -- $lines[2..]
    end | string replace -r -- '^' "$flag"
end
complete -c bundlehost -f -a '(__bundlehost_suggest)'

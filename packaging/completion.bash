# shellcheck shell=bash
# Completion for psearch. Commands and options come from the program's --help, so a plug-in's own are offered too.

_psearch() {
    local program=$1 word=$2 previous=$3 choices=''
    local command=${COMP_WORDS[1]} domain_at=2
    [[ $command == tables ]] && domain_at=3

    case $previous in
        --algorithm) choices=$("$program" domains tiles | sed -n 's/^ *algorithms//p' | tr -d ,) ;;
        --format) choices='text json' ;;
        --spread) choices='auto batch search' ;;
        --goal) choices='blank-first blank-last' ;;
        *)
            if ((COMP_CWORD == 1)); then
                choices="--help --version $("$program" --help | sed -n 's/^  \([a-z]\+\)  .*/\1/p')"
            elif [[ $word == -* ]]; then
                local given=("${COMP_WORDS[@]:1:(COMP_CWORD > domain_at ? domain_at : COMP_CWORD - 1)}")
                choices=$("$program" "${given[@]}" --help 2>/dev/null |
                    sed -n 's/^ \{2,10\}\(-., *\)\?\(--[a-z-]*\).*/\2/p')
            elif ((COMP_CWORD < domain_at)); then
                choices='list build clear'
            elif ((COMP_CWORD == domain_at)) && [[ $command != results && $command != report ]]; then
                choices='triangle unlock tiles'
            fi
            ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

# Where nothing matches, the shell offers file names.
complete -o default -F _psearch psearch

"""The completion scripts. Each passes the command line to netzero, where Click completes it."""

from netzero_cli.cli import completion

FILE_NAMES = {"bash": "netzero.bash", "zsh": "_netzero", "fish": "netzero.fish"}

# Click's own bash script would put a player's name on the line unquoted, as shell words, and
# loses the option in --date=DAY. bash splits that in three, as it does a name with a colon.
# bash 3.2, which macOS ships, splits neither, and has no compopt to switch file names on. So they
# are on from the start (-o default), and a later bash switches them off where they do not belong.
# Its printf %q would also spell out the ë of Zoë in octal, so $word is quoted by hand.
_BASH = rf"""_netzero_quote() {{
    local rest=$word special='[][ !"#$&'\''()*,;<>?\^`{{|}}~]'
    word=
    while [[ $rest =~ $special ]]; do
        word+=${{rest%%"$BASH_REMATCH"*}}\\$BASH_REMATCH
        rest=${{rest#*"$BASH_REMATCH"}}
    done
    word+=$rest
}}

_netzero_completion() {{
    local word line last= typed program=netzero
    [[ $1 == */netzero ]] && program=$1
    local -a words=()
    for word in "${{COMP_WORDS[@]:0:COMP_CWORD+1}}"; do
        if [[ $word == :* || $last == *: ]] && [[ $COMP_LINE == *"$last$word"* ]]; then
            last+=$word
            words[${{#words[@]}}-1]=$last
        elif [[ $word != = ]]; then
            last=$word
            words+=("$word")
        fi
    done
    [[ ${{COMP_WORDS[COMP_CWORD]}} == = ]] && words+=("")
    typed=${{words[${{#words[@]}}-1]}}
    typed=${{typed#--*=}}

    compopt +o default 2>/dev/null
    COMPREPLY=()
    while IFS= read -r line; do
        case $line in
            dir,*) compopt -o dirnames 2>/dev/null ;;
            file,*) compopt -o default 2>/dev/null ;;
            plain,*)
                word=${{line#plain,}}
                case $typed in
                    \'*) word=${{word//\'/\'\\\'\'}} ;;
                    \"*) [[ $word == *[\"\$\`\\!]* ]] && continue ;;
                    *:*)
                        _netzero_quote
                        last=${{typed%:*}}
                        word=${{word:${{#last}}+1}}
                        ;;
                    *) _netzero_quote ;;
                esac
                COMPREPLY+=("$word")
                ;;
        esac
    done <<<"$(env COMP_WORDS="${{words[*]}}" COMP_CWORD=$((${{#words[@]}} - 1)) \
        {completion.VARIABLE}=bash_complete "$program" 2>/dev/null)"
    return 0
}}

complete -o default -o nosort -F _netzero_completion netzero 2>/dev/null ||
    complete -o default -F _netzero_completion netzero
"""

# Click's zsh script erases the --date= of --date=DAY.
_ZSH = rf"""#compdef netzero

_netzero_completion() {{
    local kind word note
    local -a response bare described
    local -a any_case=(-M 'm:{{[:lower:][:upper:]}}={{[:upper:][:lower:]}}')
    response=("${{(@f)$(env COMP_WORDS="${{words[1,CURRENT]}}" COMP_CWORD=$((CURRENT - 1)) \
        {completion.VARIABLE}=zsh_complete netzero 2>/dev/null)}}")

    compset -P 1 '--*='
    for kind word note in $response; do
        case $kind in
            dir) _path_files -/ ;;
            file) _path_files -f ;;
            plain) [[ $note == _ ]] && bare+=("$word") || described+=("$word:$note") ;;
        esac
    done
    (( $#described )) && _describe -V netzero described $any_case
    (( $#bare )) && compadd -V netzero $any_case -a bare
    (( compstate[nmatches] ))
}}

if [[ $zsh_eval_context[-1] == loadautofunc ]]; then
    _netzero_completion "$@"
else
    compdef _netzero_completion netzero
fi
"""

# Click's fish script offers nothing after --date=, and cuts a name at its first comma. For a
# file, we ask what fish would offer to an unknown command: __fish_complete_path does not expand ~.
_FISH = rf"""function _netzero_completion
    set -l typed (commandline -ct)
    set -l option (string match -r -- '^--[^=]+=' "$typed")
    set -l path (string replace -r -- '^--[^=]+=' '' "$typed")
    set -l line (commandline -cp | string collect)
    for item in (env {completion.VARIABLE}=fish_complete COMP_WORDS="$line" COMP_CWORD="$typed" \
        netzero 2>/dev/null)
        set -l parts (string split -m 1 , -- $item)
        set -l offers
        switch "$parts[1]"
            case dir
                set offers (__fish_complete_directories "$path")
            case file
                set offers (complete -C"_netzero_no_such_command $path")
            case plain
                set offers $parts[2]
        end
        for offer in $offers
            printf '%s%s\n' "$option" $offer
        end
    end
end

complete --no-files --keep-order --command netzero --arguments '(_netzero_completion)'
"""

SCRIPTS = {"bash": _BASH, "zsh": _ZSH, "fish": _FISH}

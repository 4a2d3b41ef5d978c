_netzero_quote() {
    local rest=$word special='[][ !"#$&'\''()*,;<>?\^`{|}~]'
    word=
    while [[ $rest =~ $special ]]; do
        word+=${rest%%"$BASH_REMATCH"*}\\$BASH_REMATCH
        rest=${rest#*"$BASH_REMATCH"}
    done
    word+=$rest
}

_netzero_completion() {
    local word line last= typed program=netzero
    [[ $1 == */netzero ]] && program=$1
    local -a words=()
    for word in "${COMP_WORDS[@]:0:COMP_CWORD+1}"; do
        if [[ $word == :* || $last == *: ]] && [[ $COMP_LINE == *"$last$word"* ]]; then
            last+=$word
            words[${#words[@]}-1]=$last
        elif [[ $word != = ]]; then
            last=$word
            words+=("$word")
        fi
    done
    [[ ${COMP_WORDS[COMP_CWORD]} == = ]] && words+=("")
    typed=${words[${#words[@]}-1]}
    typed=${typed#--*=}

    compopt +o default 2>/dev/null
    COMPREPLY=()
    while IFS= read -r line; do
        case $line in
            dir,*) compopt -o dirnames 2>/dev/null ;;
            file,*) compopt -o default 2>/dev/null ;;
            plain,*)
                word=${line#plain,}
                case $typed in
                    \'*) word=${word//\'/\'\\\'\'} ;;
                    \"*) [[ $word == *[\"\$\`\\!]* ]] && continue ;;
                    *:*)
                        _netzero_quote
                        last=${typed%:*}
                        word=${word:${#last}+1}
                        ;;
                    *) _netzero_quote ;;
                esac
                COMPREPLY+=("$word")
                ;;
        esac
    done <<<"$(env COMP_WORDS="${words[*]}" COMP_CWORD=$((${#words[@]} - 1)) \
        _NETZERO_COMPLETE=bash_complete "$program" 2>/dev/null)"
    return 0
}

complete -o default -o nosort -F _netzero_completion netzero 2>/dev/null ||
    complete -o default -F _netzero_completion netzero

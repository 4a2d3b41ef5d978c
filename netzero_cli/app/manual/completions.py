"""The completion scripts. Each only hands the line to netzero, which asks the Click tree."""

import click
from click.shell_completion import FishComplete, ZshComplete

from netzero_cli.cli import completion

FILE_NAMES = {"bash": "netzero.bash", "zsh": "_netzero", "fish": "netzero.fish"}

# Click's own bash script would put a player's name on the line unquoted, as shell words, and
# loses the option in --date=DAY, which bash splits in three.
_BASH = rf"""_netzero_completion() {{
    local word line
    local -a words=()
    for word in "${{COMP_WORDS[@]:0:COMP_CWORD+1}}"; do
        [[ $word == = ]] || words+=("$word")
    done
    [[ ${{COMP_WORDS[COMP_CWORD]}} == = ]] && words+=("")

    COMPREPLY=()
    while IFS= read -r line; do
        case $line in
            dir,*) compopt -o dirnames 2>/dev/null ;;
            file,*) compopt -o default 2>/dev/null ;;
            plain,*)
                word=${{line#plain,}}
                case ${{words[${{#words[@]}}-1]}} in
                    \'*) word=${{word//\'/\'\\\'\'}} ;;
                    \"*) [[ $word == *[\"\$\`\\!]* ]] && continue ;;
                    *) printf -v word %q "$word" ;;
                esac
                COMPREPLY+=("$word")
                ;;
        esac
    done <<<"$(env COMP_WORDS="${{words[*]}}" COMP_CWORD=$((${{#words[@]}} - 1)) \
        {completion.VARIABLE}=bash_complete "${{1:-netzero}}" 2>/dev/null)"
    return 0
}}

complete -o nosort -F _netzero_completion netzero 2>/dev/null ||
    complete -F _netzero_completion netzero
"""


def script(shell: str, root: click.Command) -> str:
    if shell == "bash":
        return _BASH
    completer = ZshComplete if shell == "zsh" else FishComplete
    return completer(root, {}, "netzero", completion.VARIABLE).source()

function _netzero_completion
    set -l typed (commandline -ct)
    set -l option (string match -r -- '^--[^=]+=' "$typed")
    set -l path (string replace -r -- '^--[^=]+=' '' "$typed")
    set -l line (commandline -cp | string collect)
    for item in (env _NETZERO_COMPLETE=fish_complete COMP_WORDS="$line" COMP_CWORD="$typed" \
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

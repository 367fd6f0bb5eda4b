function __cagejudge_options
    cagejudge (commandline -opc)[2] --help 2>/dev/null | string replace -rf '^  (?:-., )?(--[a-z-]+)\S* *' '$1\t'
end
complete -c cagejudge -n __fish_use_subcommand -f -a "(cagejudge --help | string replace -rf '^  ([a-z-]+)  +' '\$1\t')"
complete -c cagejudge -n 'not __fish_use_subcommand; and string match -q -- "-*" (commandline -ct)' -a '(__cagejudge_options)'

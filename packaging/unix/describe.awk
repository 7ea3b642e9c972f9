# Turns `shxlate --help` into a manual page or a shell's completions. `form` is .1, .bash, .fish or .zsh.
function roff(text) {
    gsub(/\\/, "\\e", text)
    gsub(/-/, "\\-", text)
    return "\\&" text
}

function page(text) { manual = manual text "\n" }

# The words that an option takes, where they are known.
function choices(i) {
    if (value[i] == "TARGET") return lists["Targets"]
    if (value[i] == "LANGUAGE") return lists["Languages"]
    words = value[i]
    return words ~ /^[a-z0-9|]+$/ && gsub(/\|/, " ", words) ? words : ""
}

function fish_option(i) {
    words = value[i] == "TARGET" ? "(__fish_append , " choices(i) ")" : choices(i)
    return "complete -c shxlate -l " name[i] (letter[i] ? " -s " letter[i] : "") \
        (words ? " -x -a '" words "'" : value[i] ? " -r" : "") " -d '" help[i] "'"
}

function zsh_option(i) {
    long = "--" name[i] (value[i] ? "=" : "")
    words = value[i] == "TARGET" ? "_values -s , target " choices(i) : choices(i) ? "(" choices(i) ")" : "_files"
    return "  " (letter[i] ? "'*'{-" letter[i] (value[i] ? "+" : "") "," long "}'" : "'*" long) "[" help[i] "]" \
        (value[i] ? ":value:" words : "") "' \\"
}

/^Usage: / {
    page(".SH SYNOPSIS\n" roff(substr($0, 8)) "\n.SH DESCRIPTION")
    next
}
/^[A-Za-z].*:$/ {
    section = substr($0, 1, length($0) - 1)
    sub(/(,| IN).*/, "", section)
    page(".SH " toupper(section))
    next
}
/^ +(-., )?--/ {
    letter[++count] = $1 ~ /^-.,$/ ? substr($1, 2, 1) : ""
    split(substr($0, 9), parts, /  +/)
    split(parts[1], words_of_option, " ")
    name[count] = words_of_option[1]
    value[count] = words_of_option[2]
    help[count] = parts[2]
    if (parts[2] == "") {
        getline help[count]
        sub(/^ +/, "", help[count])
    }
    page(".TP\n\\fB" roff((letter[count] ? "-" letter[count] ", " : "") "--" name[count]) "\\fR " roff(value[count]))
    page(roff(help[count]))
    next
}
/^  shxlate / {
    if (section == "Other commands") commands = commands " " $2
    split(substr($0, 3), parts, /  +/)
    page(".TP\n\\fB" roff(parts[1]) "\\fR\n" roff(parts[2]))
    next
}
NF {
    sub(/^ +/, "")
    lists[section] = $0
    page(roff($0))
}

END {
    if (form == ".1") {
        print ".TH SHXLATE 1 \"\" \"shxlate " version "\"\n.SH NAME\nshxlate \\- convert shaders between languages"
        printf "%s", manual
    }
    if (form == ".bash") print "_shxlate() {\n  local words=\n  case $3 in"
    if (form == ".zsh") print "#compdef shxlate\n_arguments -s \\"
    if (form == ".fish") print "complete -c shxlate -n __fish_use_subcommand -a '" commands "'"
    for (i = 1; i <= count; i++) {
        options = options " --" name[i]
        gsub(/['\[\]]/, "", help[i])
        if (form == ".bash" && choices(i))
            print "  --" name[i] (letter[i] ? " | -" letter[i] : "") ") words='" choices(i) "' ;;"
        if (form == ".fish") print fish_option(i)
        if (form == ".zsh") print zsh_option(i)
    }
    if (form == ".zsh") print "  '1: :{_alternative \"commands:command:(" commands " )\" files:input:_files}' '*:input:_files'"
    if (form == ".bash") {
        print "  *) [[ $2 != -* ]] || words='" options "' ;;\n  esac"
        print "  mapfile -t COMPREPLY < <(compgen -P \"${2%\"${2##*,}\"}\" -W \"$words\" -- \"${2##*,}\")"
        print "  [[ $COMP_CWORD != 1 || $2 == -* ]] || mapfile -t COMPREPLY < <(compgen -f -W '" commands "' -- \"$2\")\n}"
        print "complete -o default -o filenames -F _shxlate shxlate"
    }
}

# Drops the JSDoc comments, which are for the type checker, and the lines that held nothing else.
{
    rest = $0
    kept = ""
    touched = inside
    while ((at = index(rest, inside ? "*/" : "/**"))) {
        if (!inside) kept = kept substr(rest, 1, at - 1)
        rest = substr(rest, at + 2)
        if (inside) sub(/^ /, "", rest)
        inside = !inside
        touched = 1
    }
    if (!inside) kept = kept rest
    if (!touched || kept ~ /[^ ]/) print kept
}

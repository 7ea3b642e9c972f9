# Prints the line that an interactive zsh makes of each argument and a tab.
zmodload zsh/zpty
zpty shell zsh -f
zpty -w shell "fpath=(${(q)COMPLETIONS} \$fpath); autoload -U compinit; compinit -u -D; shxlate() { print -r \"<<\$*\"'>>' }"
for line; do
  zpty -w shell "shxlate $line"$'\t'
  zpty -r shell said '*<<[^$]*>>'$'\r'
  print -r -- ${${said##*<<}%>>*}
done
zpty -d shell

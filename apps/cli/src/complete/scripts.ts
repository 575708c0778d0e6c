// Each script passes the words up to the cursor to `__complete`, which prints a word, a tab and a description a line.
// With no line, the shell offers files. A word that ends in = is to be continued, so no space follows it.
export const SCRIPTS = {
  bash: `_writ() {
  local line=\${COMP_LINE:0:COMP_POINT} words word _
  read -ra words <<<"$line"
  [[ $line == *[[:space:]] ]] && words+=('')
  COMPREPLY=()
  while IFS=$'\\t' read -r word _; do
    [[ $word == *= ]] && compopt -o nospace 2>/dev/null
    COMPREPLY+=("$(printf %q "$word")")
  done < <(writ __complete -- "\${words[@]:1}" 2>/dev/null)
}
complete -o default -F _writ writ`,

  zsh: `#compdef writ
_writ() {
  local line entry
  local -a whole open
  for line in \${(f)"$(writ __complete -- "\${(@)words[2,CURRENT]}" 2>/dev/null)"}; do
    entry="\${\${line%%$'\\t'*}//:/\\\\:}:\${line#*$'\\t'}"
    if [[ \${line%%$'\\t'*} == *= ]]; then open+=("$entry"); else whole+=("$entry"); fi
  done
  if (( $#whole + $#open )); then _describe writ whole -- open -S ''; else _files; fi
}
(( $+functions[compdef] )) || { autoload -Uz compinit && compinit }
if [[ $funcstack[1] == _writ ]]; then _writ; else compdef _writ writ; fi`,

  fish: `function __writ_complete
    set -l words (commandline -opc)
    set -l current (commandline -ct)
    set -l found (writ __complete -- $words[2..] "$current" 2>/dev/null)
    if set -q found[1]
        printf '%s\\n' $found
    else
        __fish_complete_path "$current"
    end
end
complete -c writ -f -a '(__writ_complete)'`,
};

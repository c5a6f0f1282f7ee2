#!/bin/sh
# Fails if a folder of src/ includes a header from its own row of layers or one above.
set -eu
rows='cli,lib spool,config job read,write,pool solve,rate,symmetry grid base'
above=''
status=0
for row in $rows; do
    above="$above,$row"
    for folder in $(echo "$row" | tr , ' '); do
        forbidden=$(echo "${above#,}" | tr , '\n' | grep -vx "$folder" | paste -sd'|')
        # The spool knows nothing of Sudoku.
        [ "$folder" != spool ] || forbidden="$forbidden|job|read|write|pool|solve|rate|symmetry|grid"
        ! grep -rnE "#include \"($forbidden)/" "src/$folder" || status=1
    done
done
exit "$status"

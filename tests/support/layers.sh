#!/bin/sh
# Fails if a folder of src/ includes a header from its own row of layers or one above.
set -eu
rows='cli,lib,vision job,spool task generate read,write,config,drive draw,solve,rate,symmetry,pool grid base'
above=''
status=0
for row in $rows; do
    above="$above,$row"
    for folder in $(echo "$row" | tr , ' '); do
        forbidden=$(echo "${above#,}" | tr , '\n' | grep -vx "$folder" | paste -sd'|')
        # These know nothing of Sudoku.
        case $folder in
        spool | config | pool) forbidden=$(echo "$rows" | tr ' ' , | tr , '\n' | grep -vxE "$folder|base" | paste -sd'|') ;;
        esac
        ! grep -rnE "#include \"($forbidden)/" "src/$folder" || status=1
    done
done
exit "$status"

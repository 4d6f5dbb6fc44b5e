# Prints a source file with kprintf's own headers pasted in, each where it is first included.
# Usage: awk -v include=DIR -f amalgamate.awk FILE

function paste(path,    folder, line, name, status) {
    while (sub(/[^\/.]+\/\.\.\//, "", path))
        continue
    if (seen[path]++)
        return
    folder = path
    sub(/[^\/]*$/, "", folder)
    while ((status = (getline line < path)) > 0) {
        name = line
        if (line == "#include <kprintf.h>")
            paste(include "/kprintf.h")
        else if (sub(/^#include "/, "", name) && sub(/".*/, "", name))
            paste(folder name)
        else
            print line
    }
    if (status < 0) {
        print "cannot read " path > "/dev/stderr"
        exit 1
    }
    close(path)
}

BEGIN {
    print "/* Generated from kprintf's sources by make. Do not edit. */"
    paste(ARGV[1])
}

# Draws the speed-up over native printf for a million lines of each shape, as SVG.

$2 == "printf" && $4 == 1000000 && $5 == 1 && $6 == "file" {
    time[$1, $3] = $7
    if ($1 == "native")
        shapes[++count] = $3
}

function bar(route, shape, y, colour,    speedup) {
    speedup = time["native", shape] / time[route, shape]
    printf "<rect x=\"90\" y=\"%d\" width=\"%.0f\" height=\"13\" fill=\"%s\"/>", y, speedup * scale, colour
    printf "<text x=\"%.0f\" y=\"%d\">%.0f×</text>\n", 95 + speedup * scale, y + 11, speedup
}

END {
    for (i = 1; i <= count; i++)
        if (time["native", shapes[i]] / time["buffer", shapes[i]] > most)
            most = time["native", shapes[i]] / time["buffer", shapes[i]]
    scale = 480 / most
    printf "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"640\" height=\"%d\" font-family=\"sans-serif\" font-size=\"12\">\n", 66 + 36 * count
    print "<rect width=\"100%\" height=\"100%\" fill=\"white\"/>"
    print "<text x=\"10\" y=\"20\" font-size=\"14\">Speed-up over native printf: 1 M lines to a file, end to end</text>"
    print "<rect x=\"90\" y=\"32\" width=\"12\" height=\"12\" fill=\"#1f6fb2\"/><text x=\"107\" y=\"42\">buffer route</text>"
    print "<rect x=\"200\" y=\"32\" width=\"12\" height=\"12\" fill=\"#e69f00\"/><text x=\"217\" y=\"42\">default route</text>"
    for (i = 1; i <= count; i++) {
        printf "<text x=\"82\" y=\"%d\" text-anchor=\"end\">%s</text>\n", 40 + 36 * i, shapes[i]
        bar("buffer", shapes[i], 22 + 36 * i, "#1f6fb2")
        bar("default", shapes[i], 36 + 36 * i, "#e69f00")
    }
    print "</svg>"
}

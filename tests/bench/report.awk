# Turns the benchmarks' raw figures into Markdown tables. Fails if any output was wrong.

function short(value) { return value >= 100 ? sprintf("%.0f", value) : sprintf("%.3g", value) }

function ratio(peer, ours) { return short(peer / ours) "×" }

function count(lines) { return lines >= 1e6 ? lines / 1e6 " M" : lines >= 1e3 ? lines / 1e3 " k" : lines }

function verify(verdict) {
    if (verdict != "ok" && verdict != "unread") {
        wrong = wrong "wrong: " $0 "\n"
    }
}

# The median of the one or three values of a cost.
function middle(side, name,    a, b, c) {
    a = cost[side, name, 1]; b = cost[side, name, 2]; c = cost[side, name, 3]
    if (taken[side, name] < 3)
        return a
    return (a - b) * (a - c) <= 0 ? a : (b - a) * (b - c) <= 0 ? b : c
}

FILENAME ~ /^values/ {
    split($0, field, "|")
    if (field[1] == "floor") {
        per_mb[field[2]] = field[3]
        next
    }
    verify(field[5])
    calls = calls sprintf("| %s | %s | %s | %s | %s |\n", field[1], short(field[3]), field[2], short(field[4]), ratio(field[4], field[3]))
}

# label interface shape lines each destination total kernel bytes memory verdict
FILENAME ~ /^print/ {
    verify($11)
    key = ($2 == "prefix" || $2 == "filter" ? $2 : "printf") " " $3 " " $4 " " $5 " " $6
    if ($1 == "native") {
        total[key] = $7
        kernel[key] = $8
        next
    }
    what = $3 ($5 == 1 ? "" : $5 == $4 ? ", one thread" : ", " $5 " a thread") ($6 == "file" ? "" : ", to " $6)
    printing = printing sprintf("| %s | %s | %s | %s | %s | %s | %s | %s | %s | %s | %s |\n", $1, $2, what, count($4), short(total[key]),
        short($7), ratio(total[key], $7), short($8), ratio(kernel[key], $8),
        $6 == "file" && $2 != "sink" && $9 > 1e6 ? short($9 / 1e6 * per_mb["write"]) : "", $10)
}

FILENAME ~ /^costs/ {
    side = FILENAME ~ /native/ ? "native" : "kprintf"
    if (side == "native" && !taken[side, $1])
        names[++name_count] = $1
    cost[side, $1, ++taken[side, $1]] = $2
}

END {
    print "\n| route | interface | lines | count | native ms | ms | speed-up | kernel ms | kernel speed-up | `write` ms | peak MB |"
    print "|---|---|---|--:|--:|--:|--:|--:|--:|--:|--:|"
    print printing
    printf "Floors: `write` takes %s ms for each MB, and the bus %s.\n\n", short(per_mb["write"]), short(per_mb["bus"])
    print "| 1 M calls or elements | ms | peer | its ms | speed-up |\n|---|--:|---|--:|--:|\n" calls
    print "| cost | native | kprintf |\n|---|--:|--:|"
    for (i = 1; i <= name_count; i++) {
        label = names[i]
        gsub(/-/, " ", label)
        gsub(/,/, ", ", label)
        printf "| %s | %s | %s |\n", label, short(middle("native", names[i])), short(middle("kprintf", names[i]))
    }
    printf "%s", wrong
    exit wrong != ""
}

# Turns the benchmarks' raw figures into Markdown tables. Fails if any output was wrong.

function short(value) { return value >= 100 ? sprintf("%.0f", value) : sprintf("%.3g", value) }

function ratio(peer, ours) { return short(peer / ours) "×" }

function count(lines) { return lines >= 1e6 ? lines / 1e6 " M" : lines >= 1e3 ? lines / 1e3 " k" : lines }

function verify(verdict) {
    if (verdict != "ok" && verdict != "unread") {
        wrong = wrong "wrong: " $0 "\n"
    }
}

function note(name, value) { noted[name, ++taken[name]] = value }

# The median of the one or three values that were noted.
function middle(name,    a, b, c) {
    a = noted[name, 1]; b = noted[name, 2]; c = noted[name, 3]
    if (taken[name] < 3)
        return a
    return (a - b) * (a - c) <= 0 ? a : (b - a) * (b - c) <= 0 ? b : c
}

function print_row(job,    field, peer, what, total, kernel) {
    split(latest[job], field, " ")
    peer = "native " (field[2] == "prefix" || field[2] == "filter" ? field[2] : "printf") " " field[3] " " field[4] " " field[5] " " field[6]
    what = field[3] (field[5] == 1 ? "" : field[5] == field[4] ? ", one thread" : ", " field[5] " a thread") \
        (field[6] == "file" ? "" : ", to " field[6])
    total = middle("total " job)
    kernel = middle("kernel " job)
    printf "| %s | %s | %s | %s | %s | %s | %s | %s | %s | %s | %s |\n", field[1], field[2], what, count(field[4]),
        short(middle("total " peer)), short(total), ratio(middle("total " peer), total), short(kernel),
        ratio(middle("kernel " peer), kernel),
        (field[6] == "file" && field[2] != "sink" && field[9] > 1e6 ? short(field[9] / 1e6 * per_mb["write"]) : ""), field[10]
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
    job = $1 " " $2 " " $3 " " $4 " " $5 " " $6
    if ($1 != "native" && $4 != 2 && !(job in latest))
        jobs[++job_count] = job
    latest[job] = $0
    note("total " job, $7)
    note("kernel " job, $8)
}

FILENAME ~ /^costs/ {
    side = FILENAME ~ /native/ ? "native " : "kprintf "
    if (side == "native " && !taken[side $1])
        names[++name_count] = $1
    note(side $1, $2)
}

END {
    print "\n| route | interface | lines | count | native ms | ms | speed-up | kernel ms | kernel speed-up | `write` ms | peak MB |"
    print "|---|---|---|--:|--:|--:|--:|--:|--:|--:|--:|"
    for (i = 1; i <= job_count; i++)
        print_row(jobs[i])
    printf "\nFloors: for each MB, `write` takes %s ms, a temporary file %s and the bus %s. One line of finished text takes %s ms.\n\n",
        short(per_mb["write"]), short(per_mb["temporary"]), short(per_mb["bus"]), short(middle("total native bare ints 1 1 file"))
    print "| 1 M calls or elements | ms | peer | its ms | speed-up |\n|---|--:|---|--:|--:|\n" calls
    print "| cost | native | kprintf |\n|---|--:|--:|"
    for (i = 1; i <= name_count; i++) {
        label = names[i]
        gsub(/-/, " ", label)
        gsub(/,/, ", ", label)
        printf "| %s | %s | %s |\n", label, short(middle("native " names[i])), short(middle("kprintf " names[i]))
    }
    printf "%s", wrong
    exit wrong != ""
}

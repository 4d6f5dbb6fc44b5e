# Rewrites today's PTX for a 1.x target. It only undoes choices that nvcc makes by itself for
# source that is valid on 1.x; whatever else the target lacks is left for ptxas to refuse.

# Splits the instruction's operands into the array `operand`.
function read_operands(    text) {
    text = $0
    sub(/^[ \t]*[^ \t]+[ \t]+/, "", text)
    sub(/;.*/, "", text)
    split(text, operand, /, */)
}

$1 == ".version" { $0 = ".version 2.3" }
$1 == ".target" { $0 = ".target " target }
$1 == ".pragma" { next }

# There are no generic addresses. An access that names no space is taken to be global, as the
# toolkits of the time took it, so it goes wrong here if it would have there.
{
    sub(/cvta\.(to\.)?(global|local)/, "mov")
    sub(/\.nc\./, ".")
    gsub(/generic\(/, "(")
}
$1 ~ /^(ld|st|atom)\./ && $1 !~ /\.(global|local|shared|const|param)/ {
    sub(/(ld|st|atom)(\.volatile)?/, "&.global")
}

$1 ~ /^fma\.rn\.f32/ { sub(/fma\.rn/, "mad") }

# Funnel shifts and bit fields.
$1 ~ /^shf\.[lr]\.wrap\.b32/ {
    read_operands()
    printf "\t{ .reg .b64 w; .reg .b32 n, x; mov.b64 w, {%s, %s}; and.b32 n, %s, 31; ", operand[2], operand[3], operand[4]
    printf ($1 ~ /^shf\.l/ ? "shl.b64 w, w, n; mov.b64 {x, %s}, w; }\n" : "shr.b64 w, w, n; mov.b64 {%s, x}, w; }\n"), operand[1]
    next
}
$1 ~ /^bfi\.b(32|64)/ {
    read_operands()
    type = substr($1, 5)
    printf "\t{ .reg .%s m, x; shl.%s m, -1, %s; not.%s m, m; shl.%s m, m, %s; shl.%s x, %s, %s; ", type, type, operand[5], type, type, operand[4], type, operand[2], operand[4]
    printf "xor.%s x, x, %s; and.%s x, x, m; xor.%s %s, x, %s; }\n", type, operand[3], type, type, operand[1], operand[3]
    next
}
$1 ~ /^bfe\.u(32|64)/ {
    read_operands()
    type = "b" substr($1, 6)
    printf "\t{ .reg .%s m, x; shl.%s m, -1, %s; not.%s m, m; shr.%s x, %s, %s; and.%s %s, x, m; }\n", type, type, operand[4], type, type, operand[2], operand[3], type, operand[1]
    next
}

{ print }

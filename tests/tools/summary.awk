# Prints the logs' rows, failures and skips, and a total. Fails if any test did, or none passed.
/^PASS/ { passed++; next }
/^FAIL/ { failed++ }
/^SKIP/ { skipped++ }
{ print }
END {
    printf "%d passed, %d failed, %d skipped\n", passed, failed, skipped
    exit failed || !passed
}

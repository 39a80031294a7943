"""Running programs under limits, suites of cases, and the reports on them."""

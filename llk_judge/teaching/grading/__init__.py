"""From hand-ins to marks, stored results and the report."""

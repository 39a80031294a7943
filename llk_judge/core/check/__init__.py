"""Is this output right for this input, and if not, why."""

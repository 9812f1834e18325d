"""The figures of comparisons in docs/reference/measurements.md."""

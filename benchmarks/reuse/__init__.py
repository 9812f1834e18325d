"""The figures of guesses, `embed` and `--init` in docs/reference/measurements.md."""

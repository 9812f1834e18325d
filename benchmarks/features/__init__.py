"""The features that `python -m benchmarks` times. Each takes the Inputs of one size, and gives Rows."""

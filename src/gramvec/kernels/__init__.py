"""What every numba kernel is built from: lanes, random numbers, portable maths and threads."""

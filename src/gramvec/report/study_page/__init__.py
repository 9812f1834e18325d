"""A study's report.html, a file for each of its parts. `assemble.py` joins them."""

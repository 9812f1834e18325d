"""From sources and files to the token stream."""

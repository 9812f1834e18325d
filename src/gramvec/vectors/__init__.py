"""The Vectors type and its file formats."""

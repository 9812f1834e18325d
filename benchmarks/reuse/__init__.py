"""The figures of docs/reusing.md."""

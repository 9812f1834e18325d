"""The figures of docs/comparing.md."""

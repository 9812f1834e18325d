"""Training that starts from finished vectors."""

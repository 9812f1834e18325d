"""From text to a model in one process, and what that shares with the workflow's jobs."""

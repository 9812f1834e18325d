"""Counting, choosing and tokenizing phrases."""

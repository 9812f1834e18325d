"""Comparing how groups of documents use each term."""

"""Definitions, synonyms and lists, as word pairs."""

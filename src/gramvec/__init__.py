"""Vectors for words, phrases and word senses."""

__version__ = "0.1.0"

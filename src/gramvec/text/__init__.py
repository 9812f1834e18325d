"""Splitting text into words and phrases."""

"""Scores for any vectors, as tidy DataFrames."""

"""The steps from a corpus to a model, and how they run."""

"""The gram paper (Mi, Wang and Zhu)."""

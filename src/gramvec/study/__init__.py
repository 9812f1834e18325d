"""The steps from a study's configuration to its tables and figures."""

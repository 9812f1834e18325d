"""Each paper's models, tables and figures."""

"""Our speed beside the peers', each pair measured in one run."""

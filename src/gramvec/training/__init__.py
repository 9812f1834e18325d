"""Co-occurrence, GloVe, CBOW, skip-gram and the pair objective."""

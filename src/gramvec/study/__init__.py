"""A study's config file, as the models, corpora and sources that the rules ask about."""

"""Part-of-speech tags and WordNet senses."""

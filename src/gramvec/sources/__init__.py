"""Downloads, Wikipedia dumps and their extraction."""

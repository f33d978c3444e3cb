"""Arena's expert, for either seat."""

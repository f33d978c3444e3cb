"""The games, one folder each. Only the catalog imports them."""

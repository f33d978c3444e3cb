"""A bot assignment's live ladder, and games against a classmate's bot."""

"""What is kept on disk: players, tables, and each table's moves and chance events."""

"""How a class and each student are doing, from their finished games."""

"""Players and their accounts: guests, signing in, passwords and class lists."""

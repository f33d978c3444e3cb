"""What lies behind signing in: passwords, their throttle, class lists and guests' games."""

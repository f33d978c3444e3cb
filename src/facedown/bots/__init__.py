"""Computer players by name, and the line protocol that outside programs speak."""

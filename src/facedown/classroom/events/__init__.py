"""Live events: pairing, standings and the projector."""

"""Teachers, their classes, and what they set them: assignments and live events."""

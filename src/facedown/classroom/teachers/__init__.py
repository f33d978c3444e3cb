"""Making teachers: the first one, and colleagues by invitation."""

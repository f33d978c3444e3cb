"""Array kernels that solve Arena's fights, and the campaign that they add up to."""

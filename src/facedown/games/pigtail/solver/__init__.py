"""The exact solution of Pig's Tail. Only `kernels` needs Numba."""

"""The servers, players and pollers of `benchmarks/online.py`."""

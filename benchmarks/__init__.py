"""Speed and size, measured against their targets. Run `python -m benchmarks [topic ...]`."""

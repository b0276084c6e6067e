"""Every speed and memory target, measured. Run `python -m benchmarks` in the checkout."""

"""Training several variants on the same data, and testing whether they differ."""

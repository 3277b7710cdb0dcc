"""The embedded sample, written out as a small stand-in for any catalogued data set."""

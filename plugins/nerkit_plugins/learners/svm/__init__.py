"""Kernel SVMs: `polynomial` and `radial`.

`solver` trains one two-class polynomial problem. It, and tagging with either kernel, rest on `products`, which
gives one row's dot products with tens of thousands of others in microseconds, from their `index`.
"""

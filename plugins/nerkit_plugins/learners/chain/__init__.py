"""Linear-chain CRFs. They differ in how they score a token's labels, and share all the rest.

`base` is what they share in tagging and `descent` in training; `lattice` sums and searches over label
sequences; `weights` and `steps` are the weights of columns' values, at rest and in training.
"""

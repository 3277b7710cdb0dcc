"""Linear-chain CRFs. They differ in how they score a token's labels, and share all the rest.

`base` is what they share in tagging and `descent` in training;
`weights` and `steps` are the weights of columns' values, at rest and in training.
"""

"""How a wave is planned, in the field and in simulation alike.

Every array's first axis runs over replicates. A ``Study`` is a batch of one.
"""

"""The parts of an ``Experiment``."""

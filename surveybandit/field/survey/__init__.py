"""The parts of a ``Study``."""

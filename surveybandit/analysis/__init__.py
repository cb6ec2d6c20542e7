"""Weights, estimates and response rates."""

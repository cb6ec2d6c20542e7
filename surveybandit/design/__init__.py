"""Costs, targets and the design: plain data, validated once."""

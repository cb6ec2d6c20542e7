"""Replicates, worlds and summaries."""

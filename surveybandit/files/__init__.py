"""Readers for survey exports and census tables, and writers for lists."""

"""The entry point that R calls, and the rpy2 bridge."""

"""The models under a selector: raw cases, their terms, and the fits that score them."""

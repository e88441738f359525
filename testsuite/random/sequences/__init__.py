"""Draws scenarios: marked loops from a fixed library, with random host code around them."""

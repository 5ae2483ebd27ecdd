"""Kang et al.: an image-computable ideal observer."""

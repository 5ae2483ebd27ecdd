"""An image-computable ideal observer, after Kang, Wolpert & Lengyel."""

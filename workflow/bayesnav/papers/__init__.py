"""Each paper in a folder of its own: its declaration, published values, claims and figures."""

"""McNamara & Chen (2022): Bayesian decision theory and navigation."""

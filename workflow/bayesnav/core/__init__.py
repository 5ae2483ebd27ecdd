"""What every paradigm shares: Gaussian fusion, statistics and result tables."""

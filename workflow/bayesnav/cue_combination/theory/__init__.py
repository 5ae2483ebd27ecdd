"""The rest of the paper's theory: large conflicts, covariances, priors and other losses."""

"""Our calibrated test of weighted loss, and the simulations that check both tests."""

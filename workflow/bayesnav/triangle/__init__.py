"""Triangle completion with priors on legs and turns: Yudice (2022), second manuscript."""

"""What joins the library to Snakemake. No model imports from here."""

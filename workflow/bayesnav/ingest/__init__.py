"""From the files that a lab saved, or a public source, to one table of trials."""

"""Our speed beside that of the usual way. No analysis imports from here."""

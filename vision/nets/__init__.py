"""Running the networks: what goes in, where to search, and what comes out."""

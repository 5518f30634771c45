"""From the tracks of cards on a table to plays and sweeps."""

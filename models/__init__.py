"""Training, export and evaluation of the card reader. Runs from a checkout."""

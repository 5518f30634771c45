"""What is shown of evenings and their players."""

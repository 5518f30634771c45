"""One game at a table, with no camera: commands come in to a `Session`, and rulings and questions come out."""

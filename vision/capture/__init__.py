"""Where pictures come from: cameras, files and phones."""

"""The screens of the window. Each has its layout in a .kv file."""

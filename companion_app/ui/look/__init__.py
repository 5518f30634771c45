"""The look that every screen shares: felt, keys, text and cards."""

"""Lays cards and arms on tables, and photographs them."""

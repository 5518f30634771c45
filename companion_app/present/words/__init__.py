"""Codes put into Japanese and English."""

"""The requests under /api/v1, as docs/online-api.md describes them."""

"""Speed measurements. They run from a checkout, and are not tests."""

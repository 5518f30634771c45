"""From card tracks to plays, as a pure step function. docs/tracking.md explains it."""

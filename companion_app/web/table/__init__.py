"""Phones on the local network as a camera, remotes and spectators. docs/phones.md has the protocol."""

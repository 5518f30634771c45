"""The `daifugo` command."""

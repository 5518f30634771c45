"""The window and the command line. Its interface is the `daifugo` command, not these modules."""

"""Game records. Import their names from `daifugo`."""

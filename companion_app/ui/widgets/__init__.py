"""The widgets and sheets that the screens share."""

"""What the downloads are built from, and checks that each platform can install the app."""

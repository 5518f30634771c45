"""What every web server of the app needs: addresses, a certificate and limits."""

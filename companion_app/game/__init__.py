"""What the fronts share between the reader and the rules. There is no Kivy here."""

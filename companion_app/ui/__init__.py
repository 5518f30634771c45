"""The Kivy window. Importing its modules opens one."""

"""The screens for playing alone. Each loads its layout when it is first imported, so that launching does not wait."""

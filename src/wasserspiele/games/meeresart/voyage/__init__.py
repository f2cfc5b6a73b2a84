"""The voyage: twenty seas that bring in the rules and the variants, and the sea of each day."""

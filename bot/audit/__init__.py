"""What /audit says about a battle, worked out from its log alone."""

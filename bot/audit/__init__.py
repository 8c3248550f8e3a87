"""What /audit says about a battle, from its log alone. Each job reads the whole log, so it runs in the worker."""

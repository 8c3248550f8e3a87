"""Ships, tables, scenarios and rule explanations: one folder of TOML for each system."""

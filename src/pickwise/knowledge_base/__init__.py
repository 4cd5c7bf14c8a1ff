"""From one YAML file to a checked model."""

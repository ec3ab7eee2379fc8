"""Making a bot better: `tune` and `tactics`."""

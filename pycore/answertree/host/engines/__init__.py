"""Where scripts run, out of reach of the command that asked."""

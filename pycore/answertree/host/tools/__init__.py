"""Programs that a build calls."""

"""A class's files to scores. It reads nothing itself, and is handed the function that runs."""

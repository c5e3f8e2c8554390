"""The `grade` command's dealings with files, processes and the terminal."""

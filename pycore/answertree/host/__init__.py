"""CPython only: the commands, the site builder, the preview server and child processes."""

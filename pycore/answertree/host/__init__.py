"""CPython only: the commands, the preview server, and the processes that run scripts."""

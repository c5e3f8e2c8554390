"""Where scripts run, out of reach of the command that asked.

engine   what a command uses
pool     keeps every core busy with a driver's jobs
watch    holds a process to its limits
deno     the page's own Python and KaTeX, in a process with no permission
native   the teacher's Python, confined by the operating system where it can be
"""

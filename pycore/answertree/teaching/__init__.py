"""What a teacher does, under CPython and Pyodide alike. It may use files, and no processes."""

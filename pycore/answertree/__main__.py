from answertree.host.cli import main

# Spawned children import this module again, and must not run the command.
if __name__ == "__main__":
    main()

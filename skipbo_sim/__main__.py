"""`python -m skipbo_sim` is the `skipbo-sim` command."""

from skipbo_sim.cli import main

if __name__ == "__main__":
    main()

"""`python -m benchmarks`."""

if __name__ == "__main__":
    from benchmarks.suite import main

    main()

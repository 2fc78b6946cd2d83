"""`python -m stammtisch`."""

from stammtisch.cli import main

if __name__ == "__main__":
    main()

"""What a printer can do: its process, its rules and its bed."""

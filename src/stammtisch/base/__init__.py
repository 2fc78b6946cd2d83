"""What every layer needs: errors, messages, names, sizes, rigid motions and safe file access."""

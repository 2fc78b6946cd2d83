"""What every layer needs: errors, messages, frames, meshes and safe files."""

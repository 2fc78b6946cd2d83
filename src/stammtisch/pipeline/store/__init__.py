"""The one place that makes, meshes and keeps parts."""

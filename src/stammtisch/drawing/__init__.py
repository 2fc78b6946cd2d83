"""Pictures of meshes, rendered in numpy: line drawings for the guide, and photos for previews."""

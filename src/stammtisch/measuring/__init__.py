"""Geometric queries on meshes, built on trimesh and manifold3d. They know nothing of kits."""

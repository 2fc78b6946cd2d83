"""General queries on meshes, which know nothing of kits. trimesh and manifold3d answer them."""

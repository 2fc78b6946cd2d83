"""Render meshes like a product photo: in perspective, smooth, and with soft shadows on white."""

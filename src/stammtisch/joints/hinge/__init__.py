"""A flap that swings on a bought axle."""

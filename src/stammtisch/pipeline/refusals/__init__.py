"""Settings that are each in range but give no kit, and the ways out."""

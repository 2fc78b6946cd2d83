"""Put parts that were edited in another program back into the assembly, so that they can be checked."""

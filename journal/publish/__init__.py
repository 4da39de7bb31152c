"""The chronicle and other exports. Reads the world, and nothing else."""

"""The simulated class of `kreide demo`."""

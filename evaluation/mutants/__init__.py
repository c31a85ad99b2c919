"""Plants faults in correct code, by rules over its text, and counts those reported."""

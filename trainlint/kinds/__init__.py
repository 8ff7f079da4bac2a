"""What is known about each kind of resource, written once for the rules and the generator."""

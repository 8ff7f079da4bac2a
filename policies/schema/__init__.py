"""What the API server refuses in a resource itself: its kind, its fields and its metadata."""

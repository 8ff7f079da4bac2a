"""One module a format. Each has `render(plan)`."""

"""From the files under `specs/` to the user's values for each run, with the lines that they came from."""

"""A team's own limits. Each rule is off until its option is set under `lint.policies`."""

steps: 2000000

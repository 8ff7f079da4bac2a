tag: 1.0.0
trainHours: 5

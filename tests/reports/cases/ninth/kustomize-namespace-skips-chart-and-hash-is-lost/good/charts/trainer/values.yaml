settings: hyperparameters

appName: forecasting

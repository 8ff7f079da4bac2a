image: registry.example.com/weather/forecast:3.0.0

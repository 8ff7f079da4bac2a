queue: daily

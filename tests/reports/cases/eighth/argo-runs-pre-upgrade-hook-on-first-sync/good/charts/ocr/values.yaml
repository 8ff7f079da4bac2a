image: registry.example.com/vision/ocr:5.0.0
run: v5
